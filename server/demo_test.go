package server_test

import (
	"context"
	"log/slog"
	"net/http"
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
	page.WaitText("672 of 2,240 judgments")
	ctx, stop := context.WithCancel(t.Context())
	var crowd sync.WaitGroup
	defer crowd.Wait()
	defer stop()
	crowd.Go(func() { simulated.Run(ctx, slog.New(slog.NewTextHandler(t.Output(), nil)), 50) })
	page.WaitText("simulated-12")
	page.WaitText("1 annotator may be careless")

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
	for table, first := range map[string]string{
		"1/export/scores?":                  "Baking|Walking the dog|Cooking dinner",
		"2/export/scores?dimension=valence": "Winning a prize|Meeting an old friend|The first day of a holiday",
		"2/export/scores?dimension=arousal": "Riding a roller coaster|A fire alarm at night|Winning a prize",
		"3/export/leaderboard?":             "Model A",
		"4/export/scores?":                  "A comfortable bed",
		"5/export/scores?":                  "bliss|joy|love|triumph|paradise|delight|laughter|sunshine",
	} {
		rows := strings.Split(admin.get("/studies/"+table+"&format=csv").body, "\n")
		assert.Regexp(t, first, rows[1], table)
	}
	assert.Contains(t, admin.get("/studies/4").body, "120 of 150 respondents finished")
}
