//go:build unix

package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// inFolderWithOld moves to a new folder that holds one file, "f".
func inFolderWithOld(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.WriteFile("f", []byte("old"), 0o644))
}

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (error %v), want %q", path, got, err, want)
	}
	if left, _ := filepath.Glob(".buddy-*"); len(left) > 0 {
		t.Errorf("temporary files left: %v", left)
	}
}

func TestAFailureLeavesTheOldFileWhole(t *testing.T) {
	inFolderWithOld(t)
	broken := errors.New("broken")
	err := Write("f", func(w io.Writer) error {
		_, err := io.WriteString(w, "half")
		return errors.Join(err, broken)
	})
	if !errors.Is(err, broken) {
		t.Errorf("error %v, want the writer's own", err)
	}
	wantFile(t, "f", "old")
}

// A limit on file size fails a write part way, as a full disk does.
func TestRunningOutOfRoomNamesTheFileAndLeavesItWhole(t *testing.T) {
	inFolderWithOld(t)
	var limit syscall.Rlimit
	check(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	err := WriteBytes("f", make([]byte, 2<<20))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	if !errors.Is(err, syscall.EFBIG) || !strings.HasPrefix(err.Error(), "cannot write f: ") {
		t.Errorf("error %v, want one that names f and the cause", err)
	}
	wantFile(t, "f", "old")
}

func TestOldFilesKeepTheirModeAndNewOnesFollowTheUmask(t *testing.T) {
	inFolderWithOld(t)
	defer syscall.Umask(syscall.Umask(0o027))
	check(t, os.Chmod("f", 0o664))
	check(t, WriteBytes("f", []byte("new")))
	check(t, WriteBytes("plain", []byte("new")))
	check(t, WriteDurably("secret", []byte("new"), 0o600))
	for path, want := range map[string]fs.FileMode{"f": 0o664, "plain": 0o640, "secret": 0o600} {
		wantFile(t, path, "new")
		if info, _ := os.Stat(path); info.Mode() != want {
			t.Errorf("%s has mode %v, want %v", path, info.Mode(), want)
		}
	}
}

func TestAReadOnlyFileIsNotReplaced(t *testing.T) {
	if os.Getuid() == 0 {
		t.Skip("root may write any file")
	}
	inFolderWithOld(t)
	check(t, os.Chmod("f", 0o444))
	if err := WriteBytes("f", nil); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("error %v, want permission denied", err)
	}
	wantFile(t, "f", "old")
}

func TestLinksAreFollowedEvenToAFileThatIsMissing(t *testing.T) {
	inFolderWithOld(t)
	check(t, os.Mkdir("sub", 0o777))
	for _, target := range []string{"f", "missing"} {
		link := "sub/to-" + target
		check(t, os.Symlink("../"+target, link))
		check(t, WriteBytes(link, []byte("new")))
		wantFile(t, target, "new")
		if _, err := os.Readlink(link); err != nil {
			t.Errorf("%s is no longer a link", link)
		}
	}
}

func TestLinksThatGoRoundAreErrors(t *testing.T) {
	inFolderWithOld(t)
	check(t, os.Symlink("a", "a"))
	check(t, os.Symlink("missing/../b", "b"))
	for _, link := range []string{"a", "b"} {
		if err := WriteBytes(link, nil); err == nil {
			t.Errorf("wrote through %s", link)
		}
	}
}

func TestAPipeIsWrittenDirectly(t *testing.T) {
	inFolderWithOld(t)
	check(t, syscall.Mkfifo("pipe", 0o666))
	written := make(chan error)
	go func() { written <- WriteBytes("pipe", []byte("new")) }()
	wantFile(t, "pipe", "new")
	check(t, <-written)
}

func BenchmarkWriteSmallFile(b *testing.B) {
	path, data := filepath.Join(b.TempDir(), "f"), make([]byte, 1000)
	for b.Loop() {
		check(b, WriteBytes(path, data))
	}
}
