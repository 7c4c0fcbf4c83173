package atomicfile

import (
	"bytes"
	"fmt"
	"os"
)

// CheckOurs returns an error if there is a file at path without the mark. It
// guards a file whose name buddy chose, in a folder that the user chose.
func CheckOurs(path, mark string) error {
	if old, _ := os.ReadFile(path); len(old) > 0 && !bytes.Contains(old, []byte(mark)) {
		return fmt.Errorf("%s was not written by buddy (name another folder, or delete it)", path)
	}
	return nil
}
