// What the dashboard says, in the browser's language if that is Chinese and else in English.
import { wordsFor } from "../ui/words.js";

const english = {
  /** @type {Record<string, string>} */
  fixed: {
    activeOnly: "Active only",
    noneActive: "No session is active.",
    emptyTitle: "No agents yet",
    emptyText: "Connect one, and its sessions appear here as they start. The first two commands print settings to paste.",
    anyCommand: "Any command",
    refusedTitle: "This browser is not signed in",
    refusedText: "Sessions are private. Open a link to sign in; each works once.",
    refusedHow: "Print a link",
    clearFailures: "Clear failures", markRead: "Mark all read", toCard: "Go to its card",
  },
  status: { connecting: "Connecting", live: "Live", away: "Offline", refused: "Signed out" },
  away: "The server is not answering. This page reconnects by itself once “buddy serve” runs again.",
  clear: "Clear", notCleared: "That could not be cleared. Try again in a moment.",
  outOfReach: "Out of reach",
  quiet: "All quiet",
  needYou: (/** @type {number} */ n) => n === 1 ? "1 session needs you" : `${n.toLocaleString()} sessions need you`,
  atWork: (/** @type {number} */ n) => `${n.toLocaleString()} at work`,
  finished: (/** @type {number} */ n) => `${n.toLocaleString()} finished`,
  noProject: "No project", close: "Close", seen: "seen", retrying: "retrying",
  project: "Project", directory: "Directory", source: "Source", parent: "Started by", since: "Since", session: "Session",
  /** @type {Record<string, string>} */
  details: { "plan-review": "plan review", MAX_TOKENS: "token limit reached" },
  units: ["s", "m", "h", "d"],
};

/** @type {typeof english} */
const chinese = {
  fixed: {
    activeOnly: "仅显示活跃",
    noneActive: "没有活跃的会话。",
    emptyTitle: "还没有智能体",
    emptyText: "接入后，会话一开始就会显示在这里。前两条命令会输出可粘贴的配置。",
    anyCommand: "任意命令",
    refusedTitle: "此浏览器尚未登录",
    refusedText: "会话不公开。请打开登录链接，每个链接只能使用一次。",
    refusedHow: "生成链接",
    clearFailures: "清除失败", markRead: "全部标为已读", toCard: "查看卡片",
  },
  status: { connecting: "连接中", live: "实时", away: "离线", refused: "未登录" },
  away: "服务器没有响应。“buddy serve”再次运行后，本页会自动重连。",
  clear: "清除", notCleared: "未能清除，请稍后重试。",
  outOfReach: "无法连接",
  quiet: "一切平静",
  needYou: (n) => `${n} 个会话需要你`,
  atWork: (n) => `${n} 个正在工作`,
  finished: (n) => `${n} 个已完成`,
  noProject: "无项目", close: "关闭", seen: "已查看", retrying: "重试中",
  project: "项目", directory: "目录", source: "来源", parent: "上级会话", since: "开始于", session: "会话",
  details: { approval: "审批", question: "提问", "plan-review": "计划审阅", card: "卡片", MAX_TOKENS: "已达 token 上限" },
  units: ["秒", "分钟", "小时", "天"],
};

const isChinese = navigator.language.startsWith("zh");
if (isChinese) document.documentElement.lang = "zh";

export const words = { ...wordsFor(document.documentElement), ...isChinese ? chinese : english };
