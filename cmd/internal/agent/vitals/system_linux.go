package vitals

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/prometheus/procfs"
)

// processName does without gopsutil, which completes a long name from the arguments.
func processName(_ context.Context, pid int32) (string, error) {
	name, err := os.ReadFile(fmt.Sprintf("/proc/%d/comm", pid))
	return strings.TrimSuffix(string(name), "\n"), err
}

func defaultInterface(context.Context) (string, error) {
	proc, err := procfs.NewDefaultFS()
	if err != nil {
		return "", err
	}
	routes, err := proc.NetRoute()
	if err != nil {
		return "", err
	}
	if routes = slices.DeleteFunc(routes, func(r procfs.NetRouteLine) bool { return r.Mask != 0 }); len(routes) == 0 {
		return "", errors.New("no default IPv4 route")
	}
	return slices.MinFunc(routes, func(a, b procfs.NetRouteLine) int { return cmp.Compare(a.Metric, b.Metric) }).Iface, nil
}

func readBattery(context.Context) (reading, error) {
	return batteryIn(os.DirFS("/sys/class/power_supply"))
}

// batteryIn weighs each of the computer's batteries by its size.
func batteryIn(supplies fs.FS) (batteryReading, error) {
	entries, err := fs.ReadDir(supplies, ".")
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return batteryReading{}, err
	}
	var charge, size float64
	power := plugged
	for _, entry := range entries {
		attribute := func(name string) string {
			text, _ := fs.ReadFile(supplies, entry.Name()+"/"+name) // each is optional
			return strings.TrimSpace(string(text))
		}
		// A mouse's battery has the scope Device, and an empty bay is not present.
		if attribute("type") != "Battery" || attribute("scope") == "Device" || attribute("present") == "0" {
			continue
		}
		capacity, err := strconv.Atoi(attribute("capacity"))
		if err != nil {
			return batteryReading{}, fmt.Errorf("%s does not give its charge", entry.Name())
		}
		full, _ := strconv.Atoi(cmp.Or(attribute("energy_full"), attribute("charge_full")))
		weight := float64(max(full, 1))
		charge, size = charge+weight*float64(min(max(capacity, 0), 100)), size+weight
		if status := attribute("status"); status == "Discharging" {
			power = discharging
		} else if status == "Charging" && power == plugged {
			power = charging
		}
	}
	if size == 0 {
		return batteryReading{Power: noBattery}, nil
	}
	return batteryReading{int(math.Round(charge / size)), power}, nil
}
