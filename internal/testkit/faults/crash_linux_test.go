package faults

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/study"
	"extrema/internal/testkit/load"
)

func TestKillingTheServer(t *testing.T) {
	for name, design := range map[string]study.Design{"fixed": fixedDesign, "adaptive": adaptiveDesign} {
		t.Run(name, func(t *testing.T) {
			s := serveEmbedded(t, t.TempDir())
			kill := func() {
				require.ErrorContains(t, s.signal(syscall.SIGKILL), "killed")
				s.start()
			}
			assert.Positive(t, newTrial(t, s, design).complete(load.API, kill, kill).Retries)
		})
	}
}

func TestKillingTheServerUnderTheOtherKindsOfStudy(t *testing.T) {
	s := serveEmbedded(t, t.TempDir())
	const some = 400
	for _, design := range []study.Design{
		{Kind: study.Fixed, TupleSize: 1, JudgmentsPerTuple: some / items},
		{Kind: study.Survey, TupleSize: 4, Respondents: annotators, Screens: some / annotators},
		{Kind: study.Systems, TupleSize: 5, JudgmentsPerTuple: some / (items / 5)},
	} {
		trial := newTrial(t, s, design)
		result, err := trial.Run(t.Context(), load.Options{Way: load.Pages, Duration: patience, Judgments: 2 * some, OnAcknowledged: func(count int) {
			if count == some/2 {
				assert.ErrorContains(t, s.signal(syscall.SIGKILL), "killed")
				s.start()
			}
		}})
		require.NoError(t, err)
		counted, err := trial.Verify(t.Context(), result.Acknowledged)
		require.NoError(t, err)
		total := 0
		for _, judged := range counted {
			total += judged
		}
		assert.Equal(t, some, total, "%+v", design)
		assert.Positive(t, result.Retries)
	}
}

func TestShuttingDownInMidRequest(t *testing.T) {
	s := serveEmbedded(t, t.TempDir())
	restart := func() {
		require.NoError(t, s.signal(syscall.SIGTERM))
		s.start()
	}
	newTrial(t, s, fixedDesign).complete(load.Forms, restart)
	assert.NotContains(t, s.log.String(), "request failed", "requests under way are finished")
}

// killPostgres kills every process of the Postgres whose data are in dir.
func killPostgres(t *testing.T, dir string) {
	lock, err := os.ReadFile(filepath.Join(dir, "postmaster.pid"))
	require.NoError(t, err)
	postmaster, _, _ := strings.Cut(string(lock), "\n")
	children, err := os.ReadFile(fmt.Sprintf("/proc/%s/task/%[1]s/children", postmaster))
	require.NoError(t, err)
	for _, process := range append([]string{postmaster}, strings.Fields(string(children))...) {
		pid, err := strconv.Atoi(process)
		require.NoError(t, err)
		if err := syscall.Kill(pid, syscall.SIGKILL); !errors.Is(err, syscall.ESRCH) {
			require.NoError(t, err)
		}
	}
}

func TestKillingPostgres(t *testing.T) {
	dir := t.TempDir()
	kill := func() { killPostgres(t, filepath.Join(dir, "postgres")) }
	assert.Positive(t, newTrial(t, serveEmbedded(t, dir), fixedDesign).complete(load.Pages, kill, kill).Retries)
}

func TestFillingTheDisk(t *testing.T) {
	disk := t.TempDir()
	if err := syscall.Mount("tmpfs", disk, "tmpfs", 0, "size=160m"); err != nil {
		t.Skip("needs the right to mount a small disk, which root has:", err)
	}
	t.Cleanup(func() { assert.NoError(t, syscall.Unmount(disk, syscall.MNT_DETACH)) })
	s := serveEmbedded(t, filepath.Join(disk, "data"))
	trial := newTrial(t, s, fixedDesign)
	// Most of the disk is filled beforehand, or the study would be over before it was full.
	const room = 2 << 20
	var space syscall.Statfs_t
	require.NoError(t, syscall.Statfs(disk, &space))
	bulk := filepath.Join(disk, "bulk")
	require.NoError(t, os.WriteFile(bulk, make([]byte, int(space.Bavail)*int(space.Bsize)-room), 0o600))
	fill := func() {
		require.ErrorIs(t, os.WriteFile(filepath.Join(disk, "rest"), make([]byte, 2*room), 0o600), syscall.ENOSPC)
		assert.Eventually(t, func() bool { return strings.Contains(s.log.String(), "request failed") }, patience/2, 20*time.Millisecond)
		require.NoError(t, os.Remove(bulk))
	}
	// Early, while the tables still have to grow.
	assert.Positive(t, trial.complete(load.API, fill, func() {}, func() {}).Retries)
}
