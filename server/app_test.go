package server_test

import (
	"context"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/study"
	"extrema/internal/testkit"
	"extrema/internal/testkit/browsertest"
	"extrema/internal/testkit/storetest"
	"extrema/server"
	"extrema/store"
	"extrema/views/ui"
)

func TestMain(m *testing.M) {
	// A test often waits for its browser or database, so one for each of two cores leaves them partly idle.
	// The command line is parsed later, and overrides this.
	if err := flag.Set("test.parallel", fmt.Sprint(max(3, runtime.GOMAXPROCS(0)))); err != nil {
		panic(err)
	}
	defer testkit.RemoveProgram()
	defer browsertest.Stop()
	storetest.Main(m)
}

const password = "correct horse battery"

// An app is a running server on a database of its own.
type app struct {
	*storetest.DB
	t testing.TB
	// url is where the server listens.
	url string
	web *server.Server
}

func start(t testing.TB) *app { return startOn(t, storetest.New(t), "") }

// startOn starts a server, perhaps a second one, on the given database.
func startOn(t testing.TB, db *storetest.DB, baseURL string) *app {
	t.Helper()
	return startWith(t, db, server.Config{BaseURL: baseURL})
}

func startWith(t testing.TB, db *storetest.DB, config server.Config) *app {
	t.Helper()
	config.Log, config.Version = slog.New(slog.NewTextHandler(t.Output(), nil)), "1.2.3"
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	web, err := server.New(db.Store, config)
	require.NoError(t, err)
	ctx, stop := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- web.Serve(ctx, listener) }()
	t.Cleanup(func() {
		stop()
		assert.NoError(t, <-stopped)
	})
	return &app{DB: db, t: t, web: web, url: "http://" + listener.Addr().String()}
}

func (a *app) credential(account study.Account, kind store.CredentialKind) string {
	a.t.Helper()
	secret, err := a.IssueCredential(a.t.Context(), account.ID, kind, "test")
	require.NoError(a.t, err)
	return secret
}

// colleague makes an account that is no admin.
func (a *app) colleague(name string) study.Account {
	a.t.Helper()
	_, err := a.Invite(a.t.Context(), name+"@example.org", false)
	require.NoError(a.t, err)
	account, err := a.AccountByEmail(a.t.Context(), name+"@example.org")
	require.NoError(a.t, err)
	return account
}

// studyURL returns the address of one of a study's pages.
func (a *app) studyURL(st *study.Study, page string) string {
	return a.url + ui.StudyPath(st.ID, page)
}

func (a *app) ledgerAt(path string) *study.Ledger {
	a.t.Helper()
	st := &study.Study{}
	_, err := fmt.Sscanf(path, "/studies/%d", &st.ID)
	require.NoError(a.t, err, path)
	return a.Ledger(st)
}

// keep stores a collection as a study.
func (a *app) keep(name string, c *study.Collection, err error) *study.Study {
	a.t.Helper()
	require.NoError(a.t, err)
	c.Study.Name = name
	require.NoError(a.t, a.Import(a.t.Context(), a.Admin.ID, c, []byte(name)))
	return c.Study
}

// patience only keeps a broken test from hanging.
const patience = time.Minute
