package server

import (
	"bytes"
	"context"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"extrema/internal/study"
	"extrema/store"
	"extrema/views/ui"
)

// A request is a call and, as far as its route asks, who made it and on which study.
type request struct {
	echo.Context
	ctx            context.Context
	origin, prefix string

	account study.Account
	study   *study.Study
	role    study.Role
	session *store.AnnotatorSession
	// formerStudy is the one in which the caller's token no longer works.
	formerStudy *study.Study
}

func (s *Server) newRequest(c echo.Context) *request {
	return &request{Context: c, ctx: c.Request().Context(), origin: s.origin, prefix: s.prefix}
}

func (r *request) isAPI() bool { return strings.HasPrefix(r.Request().URL.Path, "/api/") }

// scripted reports whether one of our scripts sent the request in a form's place.
func (r *request) scripted() bool { return r.Request().Header.Get("X-Scripted") != "" }

// id returns a number from the path, or -1, which nothing has.
func (r *request) id(name string) int64 {
	id, err := strconv.ParseInt(r.Param(name), 10, 32)
	if err != nil {
		return -1
	}
	return id
}

func (r *request) cookie(name string) string {
	if cookie, err := r.Cookie(name); err == nil {
		return cookie.Value
	}
	return ""
}

// setCookie sets a cookie that no script can read. A negative lifetime deletes it.
func (r *request) setCookie(name, value string, lifetime time.Duration) {
	r.SetCookie(&http.Cookie{
		Name: name, Value: value, Path: r.prefix + "/", MaxAge: int(lifetime.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(r.url(""), "https:"),
	})
}

// url returns the full address of one of the app's paths.
func (r *request) url(path string) string {
	if r.origin == "" {
		return r.Scheme() + "://" + r.Request().Host + path
	}
	return r.origin + r.prefix + path
}

func (r *request) frame() ui.Frame {
	return ui.Frame{Account: r.account, Study: r.study, Role: r.role, Saved: r.QueryParams().Has("saved")}
}

func (r *request) show(page templ.Component) error { return r.showAs(http.StatusOK, page) }

// showAs renders the whole page first, so that a failure cannot send half of it.
func (r *request) showAs(status int, page templ.Component) error {
	begun := r.endWaiting()
	if begun {
		r.ctx = ui.AfterWaiting(r.ctx)
	}
	html := templ.GetBuffer()
	defer templ.ReleaseBuffer(html)
	if err := page.Render(ui.WithPrefix(r.ctx, r.prefix), html); err != nil {
		return err
	}
	if begun {
		_, err := html.WriteTo(r.Response())
		return err
	}
	r.setHeader(echo.HeaderContentLength, strconv.Itoa(html.Len()))
	return r.HTMLBlob(status, html.Bytes())
}

func (r *request) render(part templ.Component) ([]byte, error) {
	var html bytes.Buffer
	err := part.Render(ui.WithPrefix(r.ctx, r.prefix), &html)
	return html.Bytes(), err
}

func (r *request) setHeader(name, value string) { r.Response().Header().Set(name, value) }

// beginStream asks proxies to pass on each part of the answer at once.
func (r *request) beginStream(contentType string) {
	r.setHeader(echo.HeaderContentType, contentType)
	r.setHeader("X-Accel-Buffering", "no")
}

// goTo sends the browser on to one of the app's paths. A script is only told
// where, since it would follow a redirect unseen.
func (r *request) goTo(path string) error {
	r.setHeader(echo.HeaderLocation, r.prefix+path)
	if r.scripted() {
		return r.NoContent(http.StatusNoContent)
	}
	return r.NoContent(http.StatusSeeOther)
}

// goOn ends a change: with its error, or else on one of the app's paths.
func (r *request) goOn(path string, err error) error {
	if err != nil {
		return err
	}
	return r.goTo(path)
}

// backTo is goOn to one of the study's pages.
func (r *request) backTo(page string, err error) error {
	return r.goOn(ui.StudyPath(r.study.ID, page), err)
}

// reply ends a call of the API: with its error, or else with a JSON body.
func (r *request) reply[T any](status int, body T, err error) error {
	if err != nil {
		return err
	}
	return r.JSON(status, body)
}

// savedQuery keeps a page's search, order and view, and has it say that a change was saved.
func (r *request) savedQuery() string {
	query := r.QueryParams()
	query.Set("saved", "")
	return "?" + query.Encode()
}
