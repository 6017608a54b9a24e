package server

import (
	"context"
	"errors"
	"fmt"
	"mime/multipart"
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"extrema/internal/study"
	"extrema/store"
	"extrema/views/site"
	"extrema/views/ui"
)

var statusOf = map[study.Code]int{
	study.Invalid:      http.StatusUnprocessableEntity,
	study.TooLarge:     http.StatusRequestEntityTooLarge,
	study.Unauthorized: http.StatusUnauthorized,
	study.Forbidden:    http.StatusForbidden,
	study.NotFound:     http.StatusNotFound,
	study.Conflict:     http.StatusConflict,
	study.Throttled:    http.StatusTooManyRequests,
}

// explain is the one place where an error becomes a status and a message that is safe to show.
func explain(err error) (status int, message string) {
	err = store.Explain(err)
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return http.StatusRequestEntityTooLarge, fmt.Sprintf("The request is larger than the limit of %d MB.", tooLarge.Limit>>20)
	}
	if errors.Is(err, echo.ErrNotFound) {
		return http.StatusNotFound, "There is nothing at this address."
	}
	if errors.Is(err, echo.ErrMethodNotAllowed) {
		return http.StatusMethodNotAllowed, "This address does not take this method."
	}
	if status, known := statusOf[study.CodeOf(err)]; known {
		return status, sentence(err.Error())
	}
	if store.IsAway(err) {
		return http.StatusServiceUnavailable, "The database cannot be reached just now. Try again in a moment."
	}
	return http.StatusInternalServerError, "Something went wrong on the server. Try again; its log has the cause."
}

// sentence suits a message that is shared with the commands to a page. It leaves
// the spelling of a file's name at its start.
func sentence(message string) string {
	if first, _, _ := strings.Cut(message, " "); !strings.Contains(first, ".") && 'a' <= message[0] && message[0] <= 'z' {
		message = study.Capitalised(message)
	}
	return strings.TrimSuffix(message, ".") + "."
}

// unreadable blames the sender for a body that cannot be parsed.
func unreadable(err error) error {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); err == nil || tooLarge {
		return err
	}
	if errors.Is(err, multipart.ErrMessageTooLarge) {
		return study.Errorf(study.TooLarge, "A form takes up to 900 files and 10 MB of pasted text. Zip more media files, and upload a longer text as a file.")
	}
	return study.Errorf(study.Invalid, "The request cannot be read: %v.", err)
}

// refuse answers a request that failed.
func (s *Server) refuse(r *request, err error) {
	if status, _ := explain(err); status >= http.StatusInternalServerError && r.Request().Context().Err() == nil {
		// The route, not the address, which may hold a token.
		s.log.Error("request failed", "method", r.Request().Method, "route", r.Path(), "error", err)
	}
	if !r.endWaiting() && r.Response().Committed {
		// Breaking the connection is the only way left to say that a download is not whole.
		panic(http.ErrAbortHandler)
	}
	r.ctx = context.WithoutCancel(r.ctx)
	r.Response().Header().Del(echo.HeaderContentDisposition)
	r.Response().Header().Del(echo.HeaderContentType)
	// If the answer fails too, whoever could be told has gone.
	if address, ok := r.workAddress(); ok {
		_ = s.showWorkFailure(r, address, err)
	} else {
		_ = r.answerFailure(err)
	}
}

type refusalJSON struct {
	Error string      `json:"error"`
	Field study.Field `json:"field,omitempty"`
}

func (r *request) answerFailure(err error) error {
	status, message := explain(err)
	switch {
	case r.isAPI():
		if status == http.StatusUnauthorized {
			r.setHeader(echo.HeaderWWWAuthenticate, "Bearer")
		}
		return r.JSON(status, refusalJSON{message, study.FieldOf(err)})
	case status == http.StatusUnauthorized && r.scripted():
		err = study.Errorf(study.Unauthorized, "You have been signed out. Sign in in another tab, and send this again.")
	case status == http.StatusUnauthorized:
		return r.goToSignIn()
	case study.FieldOf(err) == ui.AgreedField:
		return r.showAs(status, site.AskFirst(r.refusedFrame(err), r.submitted()))
	}
	return r.showAs(status, site.Failure(r.refusedFrame(err), status, r.Request().Method == http.MethodPost))
}

// showRefused shows a form again with the reason why it was refused, unless that
// is no fault of the form's.
func (r *request) showRefused(err error, form func(ui.Frame) templ.Component) error {
	status, _ := explain(err)
	if status >= http.StatusInternalServerError {
		return err
	}
	return r.showAs(status, form(r.refusedFrame(err)))
}

// refusedFrame says why a form was refused, and has the control at fault marked on whatever is rendered next.
func (r *request) refusedFrame(err error) ui.Frame {
	r.ctx = ui.WithRefused(r.ctx, controlID(study.FieldOf(err)))
	frame := r.frame()
	_, frame.Refusal = explain(err)
	return frame
}
