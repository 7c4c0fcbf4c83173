// What the shared modules say, in English and Chinese.

const english = {
  idle: "Idle", working: "Working", waiting: "Waiting", blocked: "Blocked", thinking: "Thinking", done: "Done",
  unknown: "Status unknown", unread: "Finished, unread",
  colour: "Colour", hex: "Hex colour", apply: "Apply", reset: "Reset",
  auto: "Colour new projects automatically",
  notSaved: "Not saved: ", noAnswer: "buddy is not answering", signedOut: "this browser is signed out",
  notStored: "buddy cannot write to its settings folder", notReady: "the list of projects has not arrived yet",
  notAColour: (/** @type {string} */ text) => `“${text}” is not a colour. Try six hex digits, such as #1084fe.`,
  /** Inks go by their ids. @type {Record<string, string>} */
  inks: {},
};

/** @type {typeof english} */
const chinese = {
  idle: "空闲", working: "工作中", waiting: "等待回应", blocked: "受阻", thinking: "思考中", done: "已完成",
  unknown: "状态未知", unread: "已完成，未读",
  colour: "颜色", hex: "十六进制颜色", apply: "应用", reset: "重置",
  auto: "自动为新项目配色",
  notSaved: "未保存：", noAnswer: "buddy 没有响应", signedOut: "此浏览器未登录",
  notStored: "buddy 无法写入其设置文件夹", notReady: "项目列表尚未就绪",
  notAColour: (text) => `“${text}”不是颜色。请输入六位十六进制数，例如 #1084fe。`,
  inks: {
    blue: "蓝色", purple: "紫色", orange: "橙色", pink: "粉色", ember: "橘红", clay: "陶土", teal: "青色", red: "红色",
    green: "绿色", forest: "墨绿", yellow: "黄色", sky: "天蓝", indigo: "靛蓝", magenta: "品红", olive: "橄榄", slate: "石板灰",
  },
};

/** Returns the words in an element's language. @param {Element} element */
export const wordsFor = (element) => (element.isConnected ? element : document.documentElement).matches(":lang(zh)") ? chinese : english;

/** A finished turn stays news after it has stopped celebrating. @param {import("./types").View | undefined} view @param {typeof english} words */
export const phaseName = (view, words) => view?.unread && view.display === "idle" ? words.unread : words[view?.display ?? "idle"];
