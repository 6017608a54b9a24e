package main

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

func TestATerminalShowsTheStatusUntilTheTableComes(t *testing.T) {
	screen, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	require.NoError(t, err)
	defer screen.Close()
	require.NoError(t, unix.IoctlSetPointerInt(int(screen.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(screen.Fd()), unix.TIOCGPTN)
	require.NoError(t, err)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	require.NoError(t, err)

	slowFile := filepath.Join(t.TempDir(), "judgments.csv")
	require.NoError(t, unix.Mkfifo(slowFile, 0o600))
	root := rootCommand()
	root.SetArgs([]string{"score", slowFile})
	root.SetOut(terminal)
	root.SetErr(terminal)
	go func() {
		assert.NoError(t, root.ExecuteContext(t.Context()))
		assert.NoError(t, terminal.Close())
	}()

	shown := bufio.NewReader(screen)
	first, err := shown.ReadString(')')
	require.NoError(t, err)
	assert.Contains(t, first, "Reading (")
	require.NoError(t, os.WriteFile(slowFile, []byte(fruitJudgments), 0o600))
	rest, _ := shown.ReadString(0) // It ends when the terminal closes.
	assert.Regexp(t, "\r\x1b\\[K[^\x1b]*item +score[^\x1b]*$", rest)
}
