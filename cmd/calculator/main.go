//go:build js

// Command calculator is the browser calculator's WebAssembly module. It gives
// static/js/calculator-worker.js one function, calculate.
package main

import (
	"cmp"
	"encoding/json"
	"net/url"
	"strings"
	"syscall/js"

	"extrema/internal/analysis"
	"extrema/internal/importer"
	"extrema/internal/results"
	"extrema/internal/results/calculator"
	"extrema/internal/tabular"
	"extrema/scoring"
	"extrema/views/preview"
)

func main() {
	session := new(calculator.Session)
	js.Global().Set("calculate", js.FuncOf(func(_ js.Value, args []js.Value) any {
		if err := calculate(session, filesOf(args[0]), args[1].String(), args[2]); err != nil {
			return err.Error()
		}
		return nil
	}))
	select {}
}

// filesOf returns the files by their fields.
func filesOf(list js.Value) map[string][]tabular.File {
	files := map[string][]tabular.File{}
	for i := range list.Length() {
		field, data := list.Index(i).Get("field").String(), list.Index(i).Get("data")
		file := tabular.File{Name: list.Index(i).Get("name").String(), Data: make([]byte, data.Length())}
		js.CopyBytesToGo(file.Data, data)
		files[field] = append(files[field], file)
	}
	return files
}

type shownReading struct {
	calculator.Reading
	Table preview.Table `json:"table"`
}

// calculate reports each stage as it ends, since reliability takes the longest.
func calculate(session *calculator.Session, files map[string][]tabular.File, query string, report js.Value) error {
	values, err := url.ParseQuery(query)
	if err != nil {
		return err
	}
	fields := calculator.Fields{
		Dimension: values.Get("dimension"), Scale: analysis.Scale(values.Get("scale")),
		Method: scoring.Method(values.Get("method")), Halves: scoring.Method(values.Get("halves")), Offer: values["offer"],
	}
	data, reading := session.Read(&importer.Upload{Fields: values, Files: files}, fields)
	if values.Has(preview.DownloadField) {
		var rows strings.Builder
		err := tabular.Write(&rows, reading.Report.ListedRows(), tabular.CSV, tabular.ForSpreadsheets)
		if err := cmp.Or(err, send(report, "rows", rows.String())); err != nil {
			return err
		}
	}
	if err := send(report, "reading", shownReading{reading, preview.New(reading.Report)}); err != nil || data == nil {
		return err
	}
	board := session.Rank(data, results.LeaderboardQuery{Category: values.Get("category"), First: values.Get("first"), Second: values.Get("second")})
	return cmp.Or(send(report, "leaderboard", board), send(report, "scores", session.Score(data, fields)),
		send(report, "survey", session.Analyse(data, fields)), send(report, "reliability", session.Measure(data, fields)))
}

func send[T string | shownReading | *calculator.Leaderboard | *calculator.Scores | *calculator.Survey | *calculator.Reliability](report js.Value, stage string, result T) error {
	text, err := json.Marshal(result)
	if err == nil {
		report.Invoke(stage, string(text))
	}
	return err
}
