package sprite

import (
	"strings"

	"github.com/buddy-avatar/buddy/motion"
)

func englishMood(m motion.Mood) string { return strings.Replace(m.String(), "Down", " down", 1) }

// chineseMood's names are in the order of [motion.Moods].
func chineseMood(m motion.Mood) string {
	return [...]string{
		"睡眠中", "醒来", "空闲", "倾听中", "思考中", "搜索中", "工作中", "兴奋", "惊讶", "怀疑",
		"生气", "困倦", "开心", "好奇", "困惑", "无聊", "自豪", "害羞", "难过", "大笑",
		"害怕", "顽皮", "庆祝", "环绕", "扫描中", "进行中", "生成中", "哼唱", "加载中", "听写中",
		"写作中", "发送中", "接收中", "上传中", "通知", "警报", "拖动中", "弹跳", "关机中",
		"说话中", "离线", "出错", "成功", "眨眼",
	}[m]
}
