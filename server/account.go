package server

import (
	"extrema/internal/study"
	"extrema/store"
	"extrema/views/site"
)

func (s *Server) accountPage(r *request) error { return s.showAccount(r, "") }

func (s *Server) showAccount(r *request, newToken string) error {
	tokens, err := s.store.Tokens(r.ctx, r.account.ID)
	if err != nil {
		return err
	}
	return r.show(site.Account(r.frame(), tokens, newToken))
}

func (s *Server) changePassword(r *request) error {
	session, err := s.store.ChangePassword(r.ctx, r.account, r.FormValue("password"), r.FormValue("new_password"))
	if err != nil {
		return err
	}
	return r.startSession(session, "/account?saved")
}

func (s *Server) createToken(r *request) error {
	name := r.form().text("name")
	if err := study.CheckName("token", name); err != nil {
		return err
	}
	token, err := s.store.IssueCredential(r.ctx, r.account.ID, store.APIToken, name)
	if err != nil {
		return err
	}
	return s.showAccount(r, token)
}

func (s *Server) revokeToken(r *request) error {
	return r.goOn("/account", s.store.RevokeToken(r.ctx, r.account.ID, r.id("token")))
}

func (s *Server) peoplePage(r *request) error { return s.showPeople(r, "") }

func (s *Server) showPeople(r *request, invitation string) error {
	accounts, err := s.store.Accounts(r.ctx)
	if err != nil {
		return err
	}
	return r.show(site.People(r.frame(), accounts, invitation))
}

func (s *Server) invite(r *request) error {
	f := r.form()
	secret, err := s.store.Invite(r.ctx, f.text("email"), f.checked("admin"))
	if err != nil {
		return err
	}
	return s.showPeople(r, r.url(InvitationPath(secret)))
}

func (s *Server) removeAccount(r *request) error {
	f := r.form()
	id := int64(f.whole("account", 0))
	if id == r.account.ID {
		return study.Conflictf("account", "You cannot remove your own account. Another admin can.")
	}
	return r.goOn("/people?saved", s.store.RemoveAccount(r.ctx, id, int64(f.whole("heir", 0))))
}

func (s *Server) setAdmin(r *request) error {
	return r.goOn("/people", s.store.SetAdmin(r.ctx, r.id("account"), r.form().checked("admin")))
}
