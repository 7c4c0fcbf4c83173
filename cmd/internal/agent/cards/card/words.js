// What cards say, in English and Chinese.

const english = {
  title: "Card", source: "Source", dismiss: "Dismiss", handBack: "Hand back", handedBack: "Handed back",
  loading: "Loading…", open: "Waiting for you", sending: "Sending…", answered: "Answered", timeout: "Timed out",
  cancelled: "Cancelled", interrupted: "Interrupted", invalid: "Invalid card",
  notSent: "Not sent: ", noAnswer: "buddy is not answering", scriptError: "Script error: ",
  /** By HTTP status. @type {Record<number, string | undefined>} */
  refusals: {
    401: "this browser must sign in again", 404: "the card has ended", 409: "the card has ended",
    413: "the answer is too long for the agent. Shorten it and try again.",
  },
  noGesture: "The card tried to answer by itself, and was ignored.",
  navigated: "The card tried to leave this page, and was removed.",
  scriptsHeld: "This card's scripts are off: in this browser they could send what you enter to another site.",
  runScripts: "Run them",
  stuck: "The card is not responding, so the last things you entered may be missing.",
  notKept: "What you entered will not survive a reload.",
  confirm: "Confirm: ", anyway: "Send anyway: ",
  minutesLeft: (/** @type {number} */ n) => `${n} min left`,
  secondsLeft: (/** @type {number} */ n) => `${n} s left`,
  comment: "Comment", note: "Your comment", save: "Save", edit: "Edit", delete: "Delete",
  noteHint: "Ctrl/⌘+Enter saves, Esc discards",
  pickHint: "Click a part, or use the arrow keys and Enter",
  comments: (/** @type {number} */ n) => n === 1 ? "1 comment" : `${n} comments`,
  add: "Add", connect: "Connect", rename: "Rename", undo: "Undo", redo: "Redo", newNode: "New step",
  flowHint: "Drag to move, double-click to rename", fromHint: "Choose where the arrow starts", toHint: "Choose where it ends",
  inbox: "Questions for you",
  more: (/** @type {number} */ n) => `Show more (${n} waiting)`,
};

/** @type {typeof english} */
const chinese = {
  title: "卡片", source: "源码", dismiss: "关闭", handBack: "交回", handedBack: "已交回",
  loading: "加载中…", open: "等待你的回应", sending: "发送中…", answered: "已回应", timeout: "已超时",
  cancelled: "已取消", interrupted: "已中断", invalid: "卡片无效",
  notSent: "未发送：", noAnswer: "buddy 没有响应", scriptError: "脚本出错：",
  refusals: { 401: "此浏览器需要重新登录", 404: "卡片已结束", 409: "卡片已结束", 413: "回答过长，请缩短后重试。" },
  noGesture: "卡片试图自行作答，已被忽略。",
  navigated: "卡片试图跳转到其他页面，已被移除。",
  scriptsHeld: "此卡片的脚本已停用：在此浏览器中，它们可能把你填写的内容发往其他网站。",
  runScripts: "仍要运行",
  stuck: "卡片没有响应，最后填写的内容可能缺失。",
  notKept: "刷新页面后，已填写的内容将不会保留。",
  confirm: "确认：", anyway: "仍然发送：",
  minutesLeft: (n) => `剩余 ${n} 分钟`,
  secondsLeft: (n) => `剩余 ${n} 秒`,
  comment: "批注", note: "你的批注", save: "保存", edit: "编辑", delete: "删除",
  noteHint: "Ctrl/⌘+Enter 保存，Esc 放弃",
  pickHint: "点击要批注的部分，或用方向键和 Enter 选择",
  comments: (n) => `${n} 条批注`,
  add: "添加", connect: "连接", rename: "重命名", undo: "撤销", redo: "重做", newNode: "新步骤",
  flowHint: "拖动以移动，双击以重命名", fromHint: "选择箭头的起点", toHint: "选择箭头的终点",
  inbox: "等你回答的问题",
  more: (n) => `显示更多（还有 ${n} 个）`,
};

/** Returns the words in the page's language. */
export const words = () => document.documentElement.matches(":lang(zh)") ? chinese : english;

/** Calls back when the page's language changes. @param {() => void} relabel @param {AbortSignal} signal */
export function onLanguage(relabel, signal) {
  const observer = new MutationObserver(relabel);
  observer.observe(document.documentElement, { attributeFilter: ["lang"] });
  signal.addEventListener("abort", () => observer.disconnect());
}
