package vitals

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"

	"golang.org/x/sys/unix"
)

// processName does without gopsutil, which completes a long name from the arguments.
func processName(_ context.Context, pid int32) (string, error) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", int(pid))
	if err != nil {
		return "", err
	}
	return unix.ByteSliceToString(info.Proc.P_comm[:]), nil
}

func defaultInterface(ctx context.Context) (string, error) {
	out, err := exec.CommandContext(ctx, "/sbin/route", "-n", "get", "default").Output()
	if err != nil {
		return "", fmt.Errorf("route: %w", err)
	}
	found := regexp.MustCompile(`interface: (\S+)`).FindSubmatch(out)
	if found == nil {
		return "", errors.New("no default IPv4 route")
	}
	return string(found[1]), nil
}

// readBattery looks for a line like "-InternalBattery-0 (id=1)	97%; charging; 0:20 remaining".
func readBattery(ctx context.Context) (reading, error) {
	out, err := exec.CommandContext(ctx, "/usr/bin/pmset", "-g", "batt").Output()
	if err != nil {
		return nil, fmt.Errorf("pmset: %w", err)
	}
	found := regexp.MustCompile(`InternalBattery.*\s(\d+)%; ([^;]*)`).FindSubmatch(out)
	if found == nil {
		return batteryReading{Power: noBattery}, nil
	}
	charge, err := strconv.Atoi(string(found[1]))
	switch string(found[2]) {
	case "discharging":
		return batteryReading{charge, discharging}, err
	case "charging", "finishing charge":
		return batteryReading{charge, charging}, err
	}
	return batteryReading{charge, plugged}, err
}
