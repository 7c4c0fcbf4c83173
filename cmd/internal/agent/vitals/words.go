package vitals

import (
	"fmt"
	"strconv"
)

// words are all that a card says in one language. Those with verbs are formats.
type words struct {
	title, busiest, refresh, old  string
	score, partial, unread        string
	oneCore, cores, usedOf, free  string
	traffic, averages, up, uptime string

	names    map[Scope]string
	causes   map[Scope]string
	verdicts map[tier]string // the cause follows
	powers   map[power]string
}

func english() *words {
	return &words{
		title: "Computer checkup", busiest: "Busiest programs",
		refresh: "Refreshes every 5 s", old: "Old reading. Trying again…",
		score: "Score %d of 100", partial: "This score is partial", unread: "could not be read",
		oneCore: "1 core", cores: "%d cores", usedOf: "%s of %s", free: "%s free",
		traffic: "%s: %s in, %s out", averages: "%.2f, %.2f, %.2f over 1, 5, 15 min", up: "Uptime", uptime: "%d d %d h %d min",
		names: map[Scope]string{
			scopeCPU: "CPU", scopeMemory: "Memory", scopeDisk: "Disk", scopeBattery: "Battery",
			scopeNet: "Network", scopeLoad: "Load", scopeProcess: "Processes",
		},
		causes: map[Scope]string{
			scopeCPU: "the CPU is busy", scopeMemory: "memory is filling up", scopeDisk: "the disk is filling up", scopeBattery: "the battery is low",
		},
		verdicts: map[tier]string{tierOK: "All is well. Feeling great!", tierMid: "A little tired: ", tierBad: "Needs a break: ", unrated: "No score: too little could be read"},
		powers:   map[power]string{noBattery: "no battery", charging: "charging", plugged: "plugged in", discharging: "on battery"},
	}
}

func chinese() *words {
	return &words{
		title: "电脑体检", busiest: "最忙的程序",
		refresh: "每 5 秒刷新", old: "数据已过时，正在重试…",
		score: "%d 分，满分 100", partial: "评分不完整", unread: "无法读取",
		oneCore: "1 核", cores: "%d 核", usedOf: "%s / %s", free: "剩余 %s",
		traffic: "%s：接收 %s，发送 %s", averages: "%.2f、%.2f、%.2f（1、5、15 分钟）", up: "已运行", uptime: "%d 天 %d 小时 %d 分",
		names: map[Scope]string{
			scopeCPU: "CPU", scopeMemory: "内存", scopeDisk: "磁盘", scopeBattery: "电池",
			scopeNet: "网络", scopeLoad: "负载", scopeProcess: "进程",
		},
		causes: map[Scope]string{
			scopeCPU: "CPU 很忙", scopeMemory: "内存快满了", scopeDisk: "磁盘快满了", scopeBattery: "电量不多了",
		},
		verdicts: map[tier]string{tierOK: "一切正常，状态很棒！", tierMid: "有点累了：", tierBad: "需要休息一下：", unrated: "无法评分：读到的数据太少"},
		powers:   map[power]string{noBattery: "没有电池", charging: "正在充电", plugged: "已接电源", discharging: "使用电池"},
	}
}

func (w *words) verdict(s *score) string {
	if s == nil {
		return w.verdicts[unrated]
	}
	return w.verdicts[s.Tier] + w.causes[s.Cause]
}

func (w *words) coresOf(c *cpuReading) string {
	if c.Cores == 1 {
		return w.oneCore
	}
	return fmt.Sprintf(w.cores, c.Cores)
}

func (w *words) trafficOf(n *netReading) string {
	return fmt.Sprintf(w.traffic, n.Interface, size(n.In), size(n.Out))
}

// loadOf returns the averages, if there are any, and the uptime.
func (w *words) loadOf(l *loadReading) (facts []fact) {
	if a := l.Averages; a != nil {
		facts = []fact{{w.names[scopeLoad], fmt.Sprintf(w.averages, a[0], a[1], a[2])}}
	}
	minutes := l.Uptime / 60
	return append(facts, fact{w.up, fmt.Sprintf(w.uptime, minutes/(24*60), minutes/60%24, minutes%60)})
}

func (w *words) failure(r *Report, metric Scope) fact {
	return fact{w.names[metric], fmt.Sprintf("%s (%s)", w.unread, r.Errors[metric])}
}

// size writes bytes in binary units, as free -h and df -h count them.
func size(bytes uint64) string {
	v, unit := float64(bytes), 0
	for ; v >= 1000; unit++ {
		v /= 1024
	}
	decimals := 0
	if unit > 0 && v < 9.95 {
		decimals = 1
	}
	return strconv.FormatFloat(v, 'f', decimals, 64) + " " + [...]string{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"}[unit]
}
