package main

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const unannounced = "a released promise is broken. If that is on purpose, give the upgrade step in CHANGELOG.md, and change this test"

func TestReleasedCommandsKeepTheirFlags(t *testing.T) {
	const (
		database  = " data-dir database-url"
		tables    = " encoding sheet format output"
		judgments = tables + " items best worst annotator question value choices strict dimension"
		labels    = tables + " dimension thresholds model-thresholds labels vader=false"
	)
	// A flag has its default after it, unless that is empty or the changelog says that it has changed.
	for name, flags := range map[string]string{
		"demo":           "addr=127.0.0.1:8080",
		"serve":          "addr=127.0.0.1:8080 base-url metrics-addr" + database,
		"token":          "email" + database,
		"reset-password": "base-url=http://127.0.0.1:8080" + database,
		"backup":         database,
		"archive":        database,
		"restore":        "email" + database,
		"tuples":         "size=4 factor=2 seed=1 id text lines" + tables,
		"plan":           "size=4 annotators=40 budgets=2,3,4,6,10,20 noise clickers=0 hard-items=0 skewed=false runs seed=1 seconds pay=12" + judgments,
		"score":          "method prior=0 scale=raw potato=false" + judgments,
		"reliability":    "method splits=100 seed=1" + judgments,
		"annotators":     judgments,
		"ratings":        "item annotator columns dimension scale trim=0 max-sd show=items splits=100 seed=1" + tables,
		"evaluate":       "score replication=0 resamples=1000 seed=0 misses=20 show=models" + labels,
		"consistency":    "vectors max-distance=0 trusted with-gold=false show=tools" + labels,
		"predict":        "score dimension model=ridge lexicon folds=5 seed=0" + tables,
	} {
		cmd, _, err := rootCommand().Find([]string{name})
		require.NoError(t, err, unannounced)
		for promised := range strings.FieldsSeq(flags) {
			flagName, byDefault, hasDefault := strings.Cut(promised, "=")
			flag := cmd.Flags().Lookup(flagName)
			require.NotNil(t, flag, "%s --%s: %s", name, flagName, unannounced)
			if hasDefault {
				assert.Equal(t, byDefault, flag.DefValue, "%s --%s: %s", name, flagName, unannounced)
			}
			if flagName == "output" {
				assert.Equal(t, "o", flag.Shorthand, name)
			}
		}
	}
}

func TestReleasedCommandsPrintWhatTheyDid(t *testing.T) {
	t.Chdir("testdata/promises")
	transcript, err := os.ReadFile("transcript.txt")
	require.NoError(t, err)
	runs := strings.Split(string(transcript), "\n$ extrema ")[1:]
	require.NotEmpty(t, runs)
	for _, run := range runs {
		args, released, _ := strings.Cut(run, "\n")
		t.Run(args, func(t *testing.T) {
			want, got := csvRows(t, released), csvRows(t, printed(t, "", strings.Fields(args)...))
			require.GreaterOrEqual(t, len(got), len(want), unannounced)
			require.GreaterOrEqual(t, len(got[0]), len(want[0]), "columns may only be added at the end: "+unannounced)
			for row := range want {
				for column, cell := range want[row] {
					if !sameCell(cell, got[row][column]) {
						t.Errorf("%s in line %d was %q, and is %q: %s", want[0][column], row+1, cell, got[row][column], unannounced)
					}
				}
			}
		})
	}
}

// sameCell allows a fit the precision that the manual gives it.
func sameCell(released, now string) bool {
	x, releasedErr := strconv.ParseFloat(released, 64)
	y, err := strconv.ParseFloat(now, 64)
	return released == "*" || released == now || releasedErr == nil && err == nil && max(x-y, y-x) <= 2e-5
}
