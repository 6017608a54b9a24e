package main

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

// statusOutput returns what work leaves on standard error, with | for each wipe of the line.
func statusOutput(t *testing.T, terminal bool, work func(context.Context, *statusLine)) string {
	var stderr strings.Builder
	synctest.Test(t, func(t *testing.T) {
		s := &statusLine{stderr: &stderr, terminal: terminal, started: time.Now()}
		work(context.WithValue(t.Context(), statusKey{}, s), s)
		s.show("")
		time.Sleep(time.Minute)
	})
	return strings.NewReplacer(wipeLine, "|", "\x1b[?7l", "", "\x1b[?7h", "").Replace(stderr.String())
}

func TestOnlySlowWorkOnATerminalShowsAStatus(t *testing.T) {
	slow := func(ctx context.Context, s *statusLine) {
		progress := showProgress(ctx, "Fitting")
		time.Sleep(1050 * time.Millisecond)
		_, _ = fmt.Fprintln(s, "A note.")
		progress(1, 4)
		time.Sleep(time.Second)
	}
	assert.Equal(t, "|Fitting (1s)|A note.\n|Fitting: 25% (1s)|Fitting: 25% (2s)|", statusOutput(t, true, slow))
	assert.Equal(t, "A note.\n", statusOutput(t, false, slow))
	assert.Empty(t, statusOutput(t, true, func(ctx context.Context, _ *statusLine) {
		showStatus(ctx, "Reading")
		time.Sleep(400 * time.Millisecond)
	}))
}
