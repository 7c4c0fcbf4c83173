//go:build !windows

package vitals

import (
	"context"

	"github.com/shirou/gopsutil/v4/disk"
)

func rootVolume(ctx context.Context) (total, used, free uint64, err error) {
	u, err := disk.UsageWithContext(ctx, "/")
	if err != nil {
		return 0, 0, 0, err
	}
	return u.Total, u.Used, u.Free, nil
}
