package server

import (
	"strings"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"extrema/internal/study"
	"extrema/views"
	"extrema/views/ui"
)

// pagePatience is how long a browser is left without anything to show.
const pagePatience = 250 * time.Millisecond

// waitingKey holds a function that keeps a waiting page from being sent, or else reports that
// it has been. It is in Echo's context, since that alone outlasts a panic.
const waitingKey = "waiting"

// slow is for a page under a study's tab that may have to wait for the ledger or a fit. If it does,
// a browser is sent the study's progress at once, and the page follows in the same response and takes
// its place. By then the headers have gone, so the handler must set none, and a failure has status 200.
func (s *Server) slow(tab string, handle handler) handler {
	return func(r *request) error {
		if !r.accepts(echo.MIMETextHTML) {
			return handle(r)
		}
		own, sent := *r, make(chan bool, 1) // The handler may change r meanwhile.
		frame := r.frame()
		timer := time.AfterFunc(pagePatience, func() {
			err := study.CatchPanic(func() error { return s.showWaiting(&own, frame, tab) })
			if err != nil && own.ctx.Err() == nil {
				s.log.Warn("a waiting page failed", "error", err)
			}
			sent <- err == nil
		})
		r.Set(waitingKey, sync.OnceValue(func() bool { return !timer.Stop() && <-sent }))
		return handle(r)
	}
}

// showWaiting sends the beginning of a page. After an error, nothing has been sent.
func (s *Server) showWaiting(r *request, frame ui.Frame, tab string) error {
	progress, err := s.store.Progress(r.ctx, r.study)
	if err != nil {
		return err
	}
	html, err := r.render(views.Waiting(frame, tab, progress))
	if err != nil {
		return err
	}
	r.beginStream(echo.MIMETextHTMLCharsetUTF8)
	_, _ = r.Response().Write(html) // If the reader has gone, the rest fails too.
	r.Response().Flush()
	return nil
}

// endWaiting reports whether the response has begun with a waiting page. None is sent afterwards.
func (r *request) endWaiting() bool {
	end, waits := r.Get(waitingKey).(func() bool)
	return waits && end()
}

func (r *request) accepts(contentType string) bool {
	return strings.Contains(r.Request().Header.Get(echo.HeaderAccept), contentType)
}
