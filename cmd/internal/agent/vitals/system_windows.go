package vitals

import (
	"context"
	"errors"
	"net"
	"os"
	"unsafe"

	"github.com/shirou/gopsutil/v4/process"
	"golang.org/x/sys/windows"
)

// rootVolume does without gopsutil's package disk, which writes to the registry
// when a program that imports it starts.
func rootVolume(context.Context) (total, used, free uint64, err error) {
	root, err := windows.UTF16PtrFromString(os.Getenv("SystemDrive") + `\`)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(root, &free, &total, nil)
	}
	return total, total - free, free, err
}

func processName(ctx context.Context, pid int32) (string, error) {
	return (&process.Process{Pid: pid}).NameWithContext(ctx)
}

func defaultInterface(context.Context) (string, error) {
	var index uint32
	if err := windows.GetBestInterfaceEx(&windows.SockaddrInet4{}, &index); err != nil {
		return "", err
	}
	found, err := net.InterfaceByIndex(int(index))
	if err != nil {
		return "", err
	}
	return found.Name, nil
}

func readBattery(context.Context) (reading, error) {
	const isCharging, absent, unknown = 8, 128, 255
	var status struct { // SYSTEM_POWER_STATUS
		mains, flags, percent, _ byte
		_, _                     uint32
	}
	get := windows.NewLazySystemDLL("kernel32.dll").NewProc("GetSystemPowerStatus")
	switch ok, _, err := get.Call(uintptr(unsafe.Pointer(&status))); {
	case ok == 0:
		return nil, err
	case status.flags != unknown && status.flags&absent != 0:
		return batteryReading{Power: noBattery}, nil
	case status.flags == unknown || status.percent == unknown:
		return nil, errors.New("the system does not know the charge")
	case status.flags&isCharging != 0:
		return batteryReading{int(status.percent), charging}, nil
	case status.mains == 0:
		return batteryReading{int(status.percent), discharging}, nil
	}
	return batteryReading{int(status.percent), plugged}, nil
}
