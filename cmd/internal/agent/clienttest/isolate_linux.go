package clienttest

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"
)

// isolate makes cmd start in new namespaces. All that it starts ends with it.
func isolate(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWNET | unix.CLONE_NEWPID | unix.CLONE_NEWIPC,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		Pdeathsig:   syscall.SIGKILL,
	}
	return nil
}

// enter makes root the whole file system, with nothing of the machine's but
// its devices and, read-only, its programs. It also brings up loopback.
func enter(root, clients string) error {
	if os.Getpid() != 1 {
		return errors.New("this process is not in namespaces of its own")
	}
	err := errors.Join(unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""), unix.Mount(root, root, "", unix.MS_BIND, ""))
	mount := func(source, target, kind string, flags uintptr) {
		if target = filepath.Join(root, target); err == nil {
			err = errors.Join(os.MkdirAll(target, 0o755), unix.Mount(source, target, kind, flags, ""))
		}
	}
	share := func(source, target string) {
		if mount(source, target, "", unix.MS_BIND|unix.MS_REC); err == nil {
			err = unix.MountSetattr(unix.AT_FDCWD, filepath.Join(root, target), unix.AT_RECURSIVE, &unix.MountAttr{Attr_set: unix.MOUNT_ATTR_RDONLY})
		}
	}
	for _, dir := range []string{"/usr", "/bin", "/sbin", "/lib", "/lib64"} {
		if _, missing := os.Stat(dir); missing == nil {
			share(dir, dir)
		}
	}
	share(clients, clientsDir)
	mount("/dev", "/dev", "", unix.MS_BIND|unix.MS_REC)
	mount("tmpfs", "/usr/local", "tmpfs", 0)
	mount("tmpfs", "/dev/shm", "tmpfs", 0)
	mount("proc", "/proc", "proc", 0)
	if err != nil {
		return err
	}
	// Unlike chroot, this lets Codex's own sandbox make namespaces inside.
	if err := errors.Join(os.Chdir(root), unix.PivotRoot(".", "."), unix.Unmount(".", unix.MNT_DETACH), os.Chdir("/")); err != nil {
		return err
	}

	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	loopback, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	loopback.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, loopback)
}
