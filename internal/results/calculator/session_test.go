package calculator_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/design"
	"extrema/internal/design/simulate"
	"extrema/internal/importer"
	"extrema/internal/results/calculator"
	"extrema/internal/study"
	"extrema/internal/tabular"
	"extrema/scoring"
)

func simulatedSurvey(t *testing.T, seed uint64) *study.Dataset {
	data, err := simulate.New(simulate.Config{Items: 8, Annotators: 30, Noise: 0.5, Taste: 0.5, Seed: seed}).Fixed(design.Spec{Size: 4, Factor: 2, Seed: 1}, 15)
	require.NoError(t, err)
	return data
}

func fileOf(data *study.Dataset) tabular.File {
	var text strings.Builder
	text.WriteString("Item1,Item2,Item3,Item4,BestItem,WorstItem,Annotator\n")
	for i := range data.Judgments.Len() {
		j := data.Judgments.At(i)
		fmt.Fprintf(&text, "i%d,i%d,i%d,i%d,i%d,i%d,a%d\n", j.Shown[0], j.Shown[1], j.Shown[2], j.Shown[3], j.Shown[j.Best], j.Shown[j.Worst], j.Annotator)
	}
	return tabular.File{Name: "survey.csv", Data: []byte(text.String())}
}

type shown struct {
	scores      *calculator.Scores
	survey      *calculator.Survey
	reliability *calculator.Reliability
}

func calculate(t *testing.T, s *calculator.Session, file tabular.File, f calculator.Fields) shown {
	fields := url.Values{"offer": f.Offer, "method": {string(f.Method)}, "halves": {string(f.Halves)}}
	data, reading := s.Read(&importer.Upload{Fields: fields, Files: map[string][]tabular.File{"files": {file}}}, f)
	require.Empty(t, reading.Problem)
	return shown{s.Score(data, f), s.Analyse(data, f), s.Measure(data, f)}
}

func TestAControlRedoesOnlyWhatDependsOnIt(t *testing.T) {
	file, session := fileOf(simulatedSurvey(t, 1)), new(calculator.Session)
	first := calculate(t, session, file, calculator.Fields{})
	ticked := calculate(t, session, file, calculator.Fields{Offer: []string{"i1", "i2"}})
	assert.Same(t, first.scores, ticked.scores)
	assert.Same(t, first.reliability, ticked.reliability)
	assert.Same(t, first.survey.Panels[0].Chart, ticked.survey.Panels[0].Chart)

	for _, step := range []struct {
		file   tabular.File
		fields calculator.Fields
	}{
		{file, calculator.Fields{Offer: []string{"i3", "i4"}}},
		{file, calculator.Fields{Method: scoring.Counting}},
		{file, calculator.Fields{Method: scoring.Counting, Scale: "0-1"}},
		{file, calculator.Fields{Halves: scoring.PlackettLuce}},
		{fileOf(simulatedSurvey(t, 2)), calculator.Fields{Halves: scoring.PlackettLuce}},
	} {
		kept, fresh := calculate(t, session, step.file, step.fields), calculate(t, new(calculator.Session), step.file, step.fields)
		assert.Equal(t, fresh.scores.CSV, kept.scores.CSV, step.fields)
		assert.Equal(t, fresh.survey.Panels[3].Rows, kept.survey.Panels[3].Rows, step.fields)
		assert.Equal(t, fresh.reliability, kept.reliability, step.fields)
	}
}

func TestASurveyWithTooManyRespondentsStillHasItsOtherResults(t *testing.T) {
	data, session := simulatedSurvey(t, 1), new(calculator.Session)
	data.Annotators = append(data.Annotators, make([]string, 5_000_000/8)...)
	assert.Contains(t, session.Analyse(data, calculator.Fields{}).Problem, "up to 625,000 respondents")
	assert.Contains(t, session.Measure(data, calculator.Fields{}).Figures, "spearman")
}
