package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"sync"
	"time"

	"github.com/spf13/cobra"
)

// A statusLine tells a terminal what a command is doing, and how long it has run. It stands in
// for standard error, so that notes go above it.
type statusLine struct {
	stderr   io.Writer
	terminal bool
	started  time.Time

	mu          sync.Mutex
	text, drawn string
	// redraw runs for as long as there is a text.
	redraw *time.Timer
}

const (
	// Quick commands show nothing, since a flicker says less than none.
	statusDelay    = 500 * time.Millisecond
	statusInterval = 100 * time.Millisecond
	wipeLine       = "\r\x1b[K"
)

type statusKey struct{}

// withStatusLine gives a command's context a status line, which is gone when the command ends.
func withStatusLine(run func(*cobra.Command, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		s := &statusLine{stderr: cmd.ErrOrStderr(), terminal: isTerminal(cmd.ErrOrStderr()), started: time.Now()}
		defer s.show("")
		if cmd.SetErr(s); s.terminal {
			log.SetOutput(s)
		}
		cmd.SetContext(context.WithValue(cmd.Context(), statusKey{}, s))
		return run(cmd, args)
	}
}

// showStatus says what the command is doing from now on. An empty text wipes the line.
func showStatus(ctx context.Context, text string) {
	if s, ok := ctx.Value(statusKey{}).(*statusLine); ok {
		s.show(text)
	}
}

// showProgress is showStatus for a task that counts its steps.
func showProgress(ctx context.Context, task string) func(done, total int) {
	showStatus(ctx, task)
	return func(done, total int) { showStatus(ctx, fmt.Sprintf("%s: %d%%", task, 100*done/max(total, 1))) }
}

func (s *statusLine) show(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.text = text; text == "" {
		s.draw("")
	} else if s.terminal && s.redraw == nil {
		s.redraw = time.AfterFunc(statusDelay, s.tick)
	}
}

func (s *statusLine) tick() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.text == "" {
		s.redraw = nil
		return
	}
	// Wrapping is off meanwhile, since only one row can be wiped.
	s.draw(fmt.Sprintf("\x1b[?7l%s (%v)\x1b[?7h", s.text, time.Since(s.started).Round(time.Second)))
	s.redraw.Reset(statusInterval)
}

func (s *statusLine) draw(line string) {
	if line != s.drawn {
		s.drawn = line
		_, _ = io.WriteString(s.stderr, wipeLine+line) // There is nowhere left to report a failure.
	}
}

func (s *statusLine) Write(note []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.draw("")
	return s.stderr.Write(note)
}
