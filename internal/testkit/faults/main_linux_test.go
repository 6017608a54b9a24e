package faults

import (
	"bytes"
	"context"
	"maps"
	"net"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/design/simulate"
	"extrema/internal/localpg"
	"extrema/internal/study"
	"extrema/internal/testkit"
	"extrema/internal/testkit/browsertest"
	"extrema/internal/testkit/load"
	"extrema/internal/testkit/storetest"
)

// patience bounds every wait. It is long, since no test here measures time.
const patience = 2 * time.Minute

func TestMain(m *testing.M) {
	defer testkit.RemoveProgram()
	defer browsertest.Stop()
	storetest.Main(m)
}

// needs skips a test for want of something, except in CI.
func needs(t *testing.T, what string, err error) {
	t.Helper()
	if err != nil {
		testkit.Missing(t, what+": "+err.Error())
	}
}

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

// A server is one "extrema serve" process, which can be started again.
type server struct {
	t        *testing.T
	address  string
	database []string
	process  *exec.Cmd
	log      logBuffer
}

// serve starts a server with flags that name its database.
func serve(t *testing.T, database ...string) *server {
	s := &server{t: t, address: freeAddress(t), database: database}
	t.Cleanup(func() { _ = s.signal(syscall.SIGTERM) }) // It may have been killed already.
	s.start()
	return s
}

// serveEmbedded starts a server with a Postgres of its own in dataDir, and checks
// its books at the end.
func serveEmbedded(t *testing.T, dataDir string) *server {
	t.Cleanup(func() {
		postgres, err := localpg.Start(context.Background(), dataDir)
		require.NoError(t, err)
		defer postgres.Close()
		storetest.CheckTallies(t, postgres.URL)
	})
	return serve(t, "--data-dir", dataDir)
}

func (s *server) url() string { return "http://" + s.address }

func (s *server) start() {
	s.process = testkit.Command(s.t, append([]string{"serve", "--addr", s.address}, s.database...)...)
	s.process.Stderr, s.process.WaitDelay = &s.log, time.Second
	require.NoError(s.t, s.process.Start())
	waitHealthy(s.t, s.url())
}

func waitHealthy(t *testing.T, url string) {
	require.Eventually(t, func() bool {
		response, err := http.Get(url + "/healthz")
		return err == nil && response.Body.Close() == nil && response.StatusCode == http.StatusOK
	}, patience, 20*time.Millisecond)
}

// signal sends a signal, and waits for the process to end.
func (s *server) signal(signal syscall.Signal) error {
	if err := s.process.Process.Signal(signal); err != nil {
		return err
	}
	return s.process.Wait()
}

func (s *server) token() string {
	token, err := testkit.Command(s.t, append([]string{"token"}, s.database...)...).Output()
	require.NoError(s.t, err)
	return strings.TrimSpace(string(token))
}

type logBuffer struct {
	sync.Mutex
	text bytes.Buffer
}

func (l *logBuffer) Write(line []byte) (int, error) {
	l.Lock()
	defer l.Unlock()
	return l.text.Write(line)
}

func (l *logBuffer) String() string {
	l.Lock()
	defer l.Unlock()
	return l.text.String()
}

// The study that every test collects.
const (
	items, annotators = 100, 50
	tuples, perTuple  = 2 * items, 10
	judgments         = tuples * perTuple
)

var (
	fixedDesign    = study.Design{Kind: study.Fixed, TupleSize: 4, Factor: 2, JudgmentsPerTuple: perTuple, Seed: 1}
	adaptiveDesign = study.Design{Kind: study.Adaptive, TupleSize: 4, Budget: judgments, Seed: 1}
)

// A trial is a study on its way through some faults.
type trial struct {
	*load.Study
	t      *testing.T
	design study.Design
}

func newTrial(t *testing.T, s *server, design study.Design) *trial {
	world := simulate.New(simulate.Config{Items: items, Annotators: annotators, Noise: simulate.DefaultNoise, Seed: 1})
	st, err := load.Create(t.Context(), s.url(), s.token(), world, design)
	require.NoError(t, err)
	t.Cleanup(st.Close)
	return &trial{st, t, design}
}

// complete has the annotators finish the study, with the faults spread over its
// course, and checks that it holds exactly what was asked for and acknowledged.
func (tr *trial) complete(way load.Way, faults ...func()) *load.Result {
	t := tr.t
	between := judgments / (len(faults) + 1)
	due, ended := make(chan struct{}, len(faults)+1), make(chan error, 1)
	var result *load.Result
	go func() {
		var err error
		result, err = tr.Run(t.Context(), load.Options{Way: way, Duration: patience, Judgments: 2 * judgments, OnAcknowledged: func(count int) {
			if count%between == 0 {
				due <- struct{}{}
			}
		}})
		close(due)
		ended <- err
	}()
	for _, fault := range faults {
		<-due
		fault()
	}
	require.NoError(t, <-ended)

	counted, err := tr.Verify(t.Context(), result.Acknowledged)
	require.NoError(t, err)
	assert.Len(t, result.Acknowledged, judgments)
	if !tr.design.Adaptive() {
		assert.Equal(t, slices.Repeat([]int{perTuple}, tuples), slices.Collect(maps.Values(counted)))
	}
	return result
}
