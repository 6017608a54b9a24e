package calculator

import (
	"slices"

	"extrema/internal/analysis"
	"extrema/internal/results"
	"extrema/internal/study"
	"extrema/internal/tabular"
)

// A Survey is what the page shows of data that have a survey's shape.
type Survey struct {
	// Problem says why respondents' utilities cannot be estimated. The rest is then empty.
	Problem string `json:"problem"`
	// Panels are the shares, the segments, the reach and the choice among the items on offer.
	Panels []results.Panel `json:"panels"`
	// Items are those that can be offered.
	Items []Option `json:"items"`
	// CSV is the table of "extrema respondents --show people", written for a spreadsheet.
	CSV string `json:"csv"`
}

// A fittedSurvey has all that is shown but the choice.
type fittedSurvey struct {
	model *analysis.Survey
	shown Survey
}

// Analyse returns nil unless the data are a survey's.
func (s *Session) Analyse(data *study.Dataset, f Fields) *Survey {
	if !analysis.IsSurvey(data) {
		return nil
	}
	fitted := s.survey.get(data, func() fittedSurvey { return fitSurvey(data) })
	if fitted.model != nil {
		fitted.shown.Panels = append(slices.Clip(fitted.shown.Panels), results.ChoicePanel(fitted.model, analysis.SurveyOptions{Offer: f.Offer}))
	}
	return &fitted.shown
}

func fitSurvey(data *study.Dataset) fittedSurvey {
	var people tabular.Table
	s, err := analysis.FitSurvey(data, study.DefaultSeed)
	if err == nil {
		people, err = s.Table("people", analysis.SurveyOptions{})
	}
	if err != nil {
		return fittedSurvey{shown: Survey{Problem: err.Error()}}
	}
	shown := Survey{CSV: written(people, tabular.CSV), Panels: []results.Panel{
		results.SharePanel(s), results.SegmentPanel(s, 0), results.ReachPanel(s, s.Top(analysis.SurveyOptions{})),
	}}
	for _, item := range s.Shares.Order() {
		shown.Items = append(shown.Items, Option{s.Item(item).ID, results.Label(s.Item(item))})
	}
	return fittedSurvey{s, shown}
}
