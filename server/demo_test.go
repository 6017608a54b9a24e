package server_test

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/live/demo"
	"extrema/internal/testkit/browsertest"
	"extrema/internal/testkit/storetest"
	"extrema/server"
)

func TestTheDemo(t *testing.T) {
	t.Parallel()
	db := storetest.New(t)
	simulated, err := demo.Create(t.Context(), db.Store)
	require.NoError(t, err)
	entry := server.Demo{Secret: "ONLYINTHETERMINAL"}
	a := startWith(t, db, server.Config{Demo: entry})
	stranger := a.visitor()
	assert.Contains(t, stranger.get("/").body, "printed in your terminal")
	assert.Equal(t, http.StatusNotFound, stranger.get("/demo/GUESSED").status)
	assert.Equal(t, http.StatusNotFound, startOn(t, db, "").visitor().get(entry.Path()).status, "a real server has no such link")

	page := browsertest.New(t)
	page.Go(a.url)
	lookOnPhone(t, page, "demo-sign-in")
	page.Go(a.url + entry.Path())
	page.Click("How pleasant are these words? (simulated)")
	page.WaitText("896 of 2,240 judgments")
	page.WaitText("1 annotator may be careless")
	ctx, stop := context.WithCancel(t.Context())
	var crowd sync.WaitGroup
	defer crowd.Wait()
	defer stop()
	crowd.Go(func() { simulated.Run(ctx, slog.New(slog.NewTextHandler(t.Output(), nil)), 50) })
	page.WaitText("simulated-12")

	page.Go(page.Text("Link for annotators"))
	page.Click("Start")
	page.WaitText("Which word is the most pleasant")
}

func TestTheDemosResultsFollowItsTruth(t *testing.T) {
	t.Parallel()
	a := start(t)
	_, err := demo.Create(t.Context(), a.Store)
	require.NoError(t, err)
	admin := a.as(a.Admin)
	assert.Equal(t, 5, strings.Count(admin.get("/").body, "(simulated)"))
	// Items whose true scores are close may swap, so several can come first and last.
	for table, ends := range map[string][2]string{
		"1/export/scores?":                  {"Baking|Walking the dog|Cooking dinner", "drain|toilet"},
		"2/export/scores?dimension=valence": {"prize|old friend|holiday", "flight|quarrel|fire alarm|ill in bed"},
		"2/export/scores?dimension=arousal": {"roller coaster|fire alarm", "nap|bath"},
		"3/export/leaderboard?":             {"Model A", "Model D"},
		"4/export/scores?":                  {"comfortable bed", "minibar"},
		"5/export/scores?":                  {"bliss|joy|love|triumph|paradise|delight|laughter|sunshine|friendship|kindness|holiday|gift|hope|hug|victory|blossom", "failure|theft|panic|poison|injury|shame|betrayal|grief|famine|cruelty|despair|agony|torture|massacre"},
	} {
		rows := rowsOf(t, strings.TrimPrefix(admin.get("/studies/"+table+"&format=csv").body, "\uFEFF"))
		byScore := func(a, b map[string]string) int {
			return cmp.Compare(numberIn(t, a["score"]+a["mean"]), numberIn(t, b["score"]+b["mean"]))
		}
		first, last := slices.MaxFunc(rows, byScore), slices.MinFunc(rows, byScore)
		assert.Regexp(t, ends[0], first["item"]+first["system"], table)
		assert.Regexp(t, ends[1], last["item"]+last["system"], table)
	}
	assert.Contains(t, admin.get("/studies/4").body, "120 of 150 respondents finished")
	for id := 2; id <= 5; id++ {
		link := a.ledgerAt(fmt.Sprint("/studies/", id)).Study.Link
		assert.Contains(t, a.visitor().submit("/join/"+link).body, "data-answer", "study %d has room for a visitor", id)
	}
}
