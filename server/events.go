package server

import (
	"bytes"
	"net/http"
	"strings"
	"time"

	"extrema/internal/live"
)

const (
	eventStream = "text/event-stream"
	// heartbeat keeps proxies from ending a quiet stream.
	heartbeat = 15 * time.Second
)

// dataLines continues an event's data over each of the line ends that the format knows.
var dataLines = strings.NewReplacer("\r\n", "\ndata: ", "\r", "\ndata: ", "\n", "\ndata: ")

// stream sends a server-sent event whenever describe has something new to say of the
// study's board. The caller's right to the study is checked again before each.
func (s *Server) stream(r *request, describe func(live.Board) ([]byte, error)) error {
	r.beginStream(eventStream)
	var sent []byte
	err := s.live.Watch(r.ctx, r.study.ID, heartbeat, func(board live.Board) error {
		if err := s.admit(r, viewer); err != nil {
			return err
		}
		data, err := describe(board)
		if err != nil {
			return err
		}
		if bytes.Equal(data, sent) {
			return r.sendEvent(": unchanged")
		}
		sent = data
		return r.sendEvent("data: " + dataLines.Replace(string(data)))
	})
	if r.Response().Committed {
		return nil // The reader connects again, and is then told what is wrong.
	}
	return err
}

func (r *request) sendEvent(event string) error {
	// A reader who has stalled must not hold up a shutdown.
	const patience = 10 * time.Second
	connection := http.NewResponseController(r.Response().Writer)
	if err := connection.SetWriteDeadline(time.Now().Add(patience)); err != nil {
		return err
	}
	if _, err := r.Response().Write([]byte(event + "\n\n")); err != nil {
		return err
	}
	if err := connection.Flush(); err != nil {
		return err
	}
	return connection.SetWriteDeadline(time.Now().Add(heartbeat + patience))
}
