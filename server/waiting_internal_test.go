package server

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/study"
)

func TestAPanicInTheWaitingPageEndsNeitherThePageNorTheServer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		withoutStore := &Server{log: slog.New(slog.NewTextHandler(&log, nil))}
		asked, answer := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil), httptest.NewRecorder()
		asked.Header.Set(echo.HeaderAccept, echo.MIMETextHTML)
		r := withoutStore.newRequest(echo.New().NewContext(asked, answer))
		r.study = study.New(study.BestWorst)
		require.NoError(t, withoutStore.slow("Scores", func(*request) error {
			time.Sleep(2 * pagePatience)
			return nil
		})(r))
		assert.False(t, r.endWaiting())
		assert.Empty(t, answer.Body.String())
		assert.Contains(t, log.String(), "panic")
	})
}
