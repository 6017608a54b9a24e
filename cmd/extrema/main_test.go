package main

import (
	"bytes"
	"encoding/csv"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMistakesOnTheCommandLineAreNamed(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "missing")
	for cause, args := range map[string][]string{
		"Use: extrema score FILE…":  {"score"},
		"Use: extrema tuples ITEMS": {"tuples", "a", "b"},
		"only once":                 {"evaluate", "-", "-"},
		"its folder":                {"score", "-", "-o", filepath.Join(missing, "scores.csv")},
		"or NaN":                    {"plan", "20", "--pay", "NaN"},
		"no database in":            {"backup", "-", "--data-dir", missing},
		"Check --data-dir":          {"backup", "-", "--data-dir", t.TempDir()},
	} {
		_, _, err := runOn(t, fruitJudgments, args...)
		assert.ErrorContains(t, err, cause)
	}
	assert.NoDirExists(t, missing)
}

func TestNoInputIsOverwritten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "judgments.csv")
	require.NoError(t, os.WriteFile(path, []byte(fruitJudgments), 0o600))
	for _, args := range [][]string{{"score", path}, {"score", "-"}, {"predict", "scored.csv", "--lexicon", path}, {"consistency", "labels.csv", "--vectors", path}} {
		stdin, err := os.Open(path)
		require.NoError(t, err)
		root := rootCommand()
		root.SetArgs(append(args, "-o", path))
		root.SetIn(stdin)
		root.SetErr(io.Discard)
		assert.ErrorContains(t, root.ExecuteContext(t.Context()), "would overwrite an input", args)
		require.NoError(t, stdin.Close())
	}
}

// runOn runs a command with judgments on its standard input.
func runOn(t *testing.T, judgments string, args ...string) (stdout, stderr string, err error) {
	t.Helper()
	var out, notes bytes.Buffer
	root := rootCommand()
	root.SetArgs(args)
	root.SetIn(strings.NewReader(judgments))
	root.SetOut(&out)
	root.SetErr(&notes)
	err = root.ExecuteContext(t.Context())
	return out.String(), notes.String(), err
}

func printed(t *testing.T, judgments string, args ...string) string {
	t.Helper()
	stdout, _, err := runOn(t, judgments, args...)
	require.NoError(t, err)
	return stdout
}

func csvRows(t *testing.T, table string) [][]string {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(table)).ReadAll()
	require.NoError(t, err)
	return rows
}

// csvRecords returns each row of a CSV table by column name.
func csvRecords(t *testing.T, table string) (records []map[string]string) {
	t.Helper()
	rows := csvRows(t, table)
	for _, row := range rows[1:] {
		record := map[string]string{}
		for i, name := range rows[0] {
			record[name] = row[i]
		}
		records = append(records, record)
	}
	return records
}
