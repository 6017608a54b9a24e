package store_test

import (
	"encoding/csv"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/testkit/storetest"
	"extrema/server"
	"extrema/store"
)

// tables holds a study's CSV exports by the end of their address.
type tables map[string]string

// exportsOf fetches the exports of the admin's studies from a server.
func exportsOf(t *testing.T, db *storetest.DB) map[int64]tables {
	get := serveAPI(t, db)
	studies, err := db.Studies(t.Context(), db.Admin.ID)
	require.NoError(t, err)
	exports := map[int64]tables{}
	for _, summary := range studies {
		st, err := db.Study(t.Context(), summary.ID)
		require.NoError(t, err)
		names := []string{"judgments", "tuples", "anchors"}
		for _, d := range st.Dimensions {
			names = append(names, "annotators?dimension="+d.Name)
			if summary.Judged {
				names = append(names, "scores?dimension="+d.Name)
			}
		}
		exports[st.ID] = tables{}
		for _, name := range names {
			exports[st.ID][name] = get(fmt.Sprintf("/studies/%d/%s", st.ID, name))
		}
	}
	return exports
}

func serveAPI(t *testing.T, db *storetest.DB) (get func(path string) string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	app, err := server.New(db.Store, server.Config{Log: server.NewLog(t.Output())})
	require.NoError(t, err)
	stopped := make(chan error)
	go func() { stopped <- app.Serve(t.Context(), listener) }()
	t.Cleanup(func() { assert.NoError(t, <-stopped) })
	token, err := db.IssueCredential(t.Context(), db.Admin.ID, store.APIToken, "test")
	require.NoError(t, err)
	return func(path string) string {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, fmt.Sprintf("http://%s/api/v1%s", listener.Addr(), path), nil)
		require.NoError(t, err)
		request.Header.Set("Authorization", "Bearer "+token)
		response, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		require.Equal(t, http.StatusOK, response.StatusCode, "%s: %s", path, body)
		return string(body)
	}
}

// holdIn checks every stored cell, but for the changed columns. A later release may add columns, and processors round differently.
func (stored tables) holdIn(t *testing.T, exported tables, changed ...string) {
	for name := range stored {
		want, wantErr := csv.NewReader(strings.NewReader(stored[name])).ReadAll()
		got, gotErr := csv.NewReader(strings.NewReader(exported[name])).ReadAll()
		require.NoError(t, wantErr)
		require.NoError(t, gotErr)
		require.Len(t, got, len(want), name)
		for column, heading := range want[0] {
			now := slices.Index(got[0], heading)
			require.GreaterOrEqual(t, now, 0, "%s has lost %s", name, heading)
			if slices.Contains(changed, heading) {
				continue
			}
			for row := range want {
				if number, err := strconv.ParseFloat(want[row][column], 64); err == nil && strings.Contains(want[row][column], ".") {
					found, err := strconv.ParseFloat(got[row][now], 64)
					require.NoError(t, err)
					require.InDelta(t, number, found, 1e-4, "%s, row %d, %s", name, row, heading)
				} else {
					require.Equal(t, want[row][column], got[row][now], "%s, row %d, %s", name, row, heading)
				}
			}
		}
	}
}
