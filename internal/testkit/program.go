package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

var programDir string

// build leaves out the debugging tables, which take most of the linker's time.
var build = sync.OnceValues(func() (output []byte, err error) {
	if programDir, err = os.MkdirTemp("", "extrema-program"); err != nil {
		return nil, err
	}
	return exec.Command("go", "build", "-ldflags=-s", "-o", programDir, "extrema/cmd/extrema").CombinedOutput()
})

// Command returns a run of the real program, which is built once for all of a package's tests.
func Command(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	output, err := build()
	require.NoError(t, err, string(output))
	return exec.Command(filepath.Join(programDir, "extrema"), args...)
}

// RemoveProgram deletes what Command has built. Defer it in TestMain.
func RemoveProgram() { _ = os.RemoveAll(programDir) }
