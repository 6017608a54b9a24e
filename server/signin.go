package server

import (
	"cmp"
	"crypto/subtle"
	"net/http"
	"net/url"
	"regexp"
	"time"

	"github.com/a-h/templ"

	"extrema/internal/study"
	"extrema/store"
	"extrema/views/site"
	"extrema/views/ui"
)

func (s *Server) signInPage(r *request) error {
	if s.demo.Secret != "" {
		return r.show(site.DemoSignIn(r.frame()))
	}
	return r.show(site.SignIn(r.frame(), "", r.nextPage()))
}

func (s *Server) signIn(r *request) error {
	email := r.form().text("email")
	session, err := s.store.SignIn(r.ctx, email, r.FormValue("password"))
	if err != nil {
		return r.showRefused(err, func(f ui.Frame) templ.Component { return site.SignIn(f, email, r.nextPage()) })
	}
	return r.startSession(session, r.nextPage())
}

// goToSignIn sends someone who is signed out to sign in, and then on to the page that they asked for.
func (r *request) goToSignIn() error {
	if asked := r.Request().URL.RequestURI(); r.Request().Method == http.MethodGet && asked != "/" {
		return r.goTo("/sign-in?next=" + url.QueryEscape(asked))
	}
	return r.goTo("/sign-in")
}

// localPath matches no address that a browser would take for another site's.
var localPath = regexp.MustCompile(`^/[a-z][[:graph:]]*$`)

// nextPage returns where signing in leads.
func (r *request) nextPage() string { return cmp.Or(localPath.FindString(r.FormValue("next")), "/") }

func (r *request) startSession(secret, path string) error {
	r.setCookie(sessionCookie, secret, store.SessionLifetime)
	return r.goTo(path)
}

func (s *Server) signOut(r *request) error {
	if err := s.store.SignOut(r.ctx, r.cookie(sessionCookie)); err != nil {
		return err
	}
	r.setCookie(sessionCookie, "", -time.Second)
	return r.goTo("/sign-in")
}

func (s *Server) invitationPage(r *request) error {
	invited, err := s.store.Authenticate(r.ctx, store.Invitation, r.Param("secret"))
	if err != nil {
		return spentInvitation(err)
	}
	return r.show(site.Invitation(r.frame(), invited, r.Param("secret")))
}

func (s *Server) acceptInvitation(r *request) error {
	session, err := s.store.AcceptInvitation(r.ctx, r.Param("secret"), r.FormValue("email"), r.FormValue("new_password"))
	if err != nil {
		return spentInvitation(err)
	}
	return r.startSession(session, "/")
}

func spentInvitation(err error) error {
	if study.CodeOf(err) == study.Unauthorized {
		return study.Errorf(study.NotFound, "This link has been used, or has expired. Sign in, or ask for a new one.")
	}
	return err
}

// InvitationPath returns the path of a one-time link.
func InvitationPath(secret string) string { return "/invitation/" + secret }

// A Demo lets whoever has its link in as the first admin. Being on the
// same machine is not enough: other users and other sites' pages are there too.
type Demo struct {
	Secret string
}

// Path returns the path of the demo's link.
func (d Demo) Path() string { return "/demo/" + d.Secret }

func (s *Server) enterDemo(r *request) error {
	if s.demo.Secret == "" || subtle.ConstantTimeCompare([]byte(r.Param("secret")), []byte(s.demo.Secret)) != 1 {
		return study.Errorf(study.NotFound, "This link is of a demo that has ended.")
	}
	admin, err := s.store.FirstAdmin(r.ctx)
	if err != nil {
		return err
	}
	session, err := s.store.IssueCredential(r.ctx, admin.ID, store.SignInSession, "")
	if err != nil {
		return err
	}
	return r.startSession(session, "/")
}
