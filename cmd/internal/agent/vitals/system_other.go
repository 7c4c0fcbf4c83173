//go:build !linux && !darwin && !windows

package vitals

import (
	"context"
	"errors"
)

func processName(context.Context, int32) (string, error) { return "", errors.ErrUnsupported }
func defaultInterface(context.Context) (string, error)   { return "", errors.ErrUnsupported }
func readBattery(context.Context) (reading, error)       { return nil, errors.ErrUnsupported }
