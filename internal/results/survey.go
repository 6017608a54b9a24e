package results

import (
	"cmp"
	"slices"
	"strings"

	"extrema/internal/analysis"
	"extrema/internal/chart"
	"extrema/internal/forecast"
	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

// RankingName names the ranking among the views, where it is not the first.
const RankingName = "ranking"

var surveyViews = []View{{"shares", "Shares", SurveyShares}, {"segments", "Segments", SurveySegments}, {"reach", "TURF", SurveyReach}, {"choice", "What if", SurveyChoice}}

// OfSurvey reports whether the part rests on respondents' own utilities.
func (p Part) OfSurvey() bool {
	return slices.ContainsFunc(surveyViews, func(v View) bool { return v.Part == p })
}

// IsSurvey reports whether the pages, the report and the dashboard treat the study as a survey.
func (s *Snapshot) IsSurvey() bool {
	return memo(s, "is a survey", Choice{}, func() bool { return s.kind.isSurvey(s) })
}

// MayBeSurvey rules out, by a study's items alone, most of what IsSurvey would.
func MayBeSurvey(items *study.Ledger) bool {
	return items.Study.HasVersions() || analysis.MayBeSurvey(len(items.ActiveNumbers()), analysis.ManyRespondents)
}

// Views returns the views of the Scores tab. It opens with the first.
func (s *Snapshot) Views() []View {
	views := s.kind.views()
	switch {
	case s.ranksSystems():
		leaderboard := slices.IndexFunc(views, func(v View) bool { return v.Part == SystemRanking })
		views[0], views[leaderboard] = views[leaderboard], views[0]
	case s.IsSurvey():
		views = slices.Concat(surveyViews, views)
	default:
		return views
	}
	views[slices.IndexFunc(views, func(v View) bool { return v.Part == Ranking })].Name = RankingName
	return views
}

// Survey returns what each respondent prefers on a dimension, or why that cannot be estimated.
func (s *Snapshot) Survey(dimension int) (*analysis.Survey, error) {
	type outcome struct {
		survey *analysis.Survey
		err    error
	}
	o := memo(s, "survey", Choice{Dimension: dimension}, func() (o outcome) {
		if s.Study.Kind != study.BestWorst {
			return outcome{err: study.Errorf(study.Invalid, "Respondents’ utilities come from best-worst judgments, which this study does not collect.")}
		}
		data := *s.Dataset(dimension)
		data.Attributes = s.traits()
		o.survey, o.err = analysis.FitSurvey(&data, s.Study.Design.Seed)
		return o
	})
	return o.survey, o.err
}

// shownSurvey returns nil unless the study is treated as a survey, and has results as one.
func (s *Snapshot) shownSurvey(dimension int) *analysis.Survey {
	if !s.IsSurvey() {
		return nil
	}
	survey, _ := s.Survey(dimension) // The Shares view says why there are none.
	return survey
}

// SurveyExport returns one of the tables of "extrema respondents".
func (s *Snapshot) SurveyExport(q Query, show string, opts analysis.SurveyOptions) (tabular.Table, error) {
	dimension, err := s.Study.Dimension(q.Dimension)
	if err == nil && q.By != "" {
		opts.By, err = s.GroupBy(q.By)
	}
	if err != nil {
		return tabular.Table{}, err
	}
	survey, err := s.Survey(dimension)
	if err != nil {
		return tabular.Table{}, err
	}
	return survey.Table(show, opts)
}

// segmentsName returns the name by which results split into a dimension's segments.
func (s *Snapshot) segmentsName(dimension int) string {
	name := "segment"
	if len(s.Study.Dimensions) > 1 {
		name += " on " + s.Study.Dimensions[dimension].Name
	}
	for taken := study.AttributeNames(s.traits()); slices.ContainsFunc(taken, func(other string) bool { return strings.EqualFold(name, other) }); {
		name = "latent " + name
	}
	return name
}

// ErrNoSegments refuses to split by segments where the answers show none.
var ErrNoSegments = study.Errorf(study.Invalid, "Respondents do not fall into segments, so there are none to split by.")

// segmentsNames has one for each dimension of a survey that may have segments. Only a slow search tells whether it does.
func (s *Snapshot) segmentsNames() (names []string) {
	if !s.IsSurvey() || forecast.MeasureCrowd(s.Ledger).Size < analysis.ManyRespondents {
		return nil
	}
	for dimension := range s.Entries {
		names = append(names, s.segmentsName(dimension))
	}
	return names
}

func (s *Snapshot) bySegment(dimension int) (study.Grouping, error) {
	survey, err := s.Survey(dimension)
	if err != nil {
		return study.Grouping{}, err
	}
	if len(survey.Segments(0).Utilities) < 2 {
		return study.Grouping{}, ErrNoSegments
	}
	by := survey.BySegment(0)
	by.Name = s.segmentsName(dimension)
	return by, nil
}

// A SurveyState is a survey's state in a few words, for its dashboard.
type SurveyState struct {
	Headline, Settling string
	Respondents        int
}

// SurveyState returns nil unless the dimension has results as a survey.
func (s *Snapshot) SurveyState(dimension int) *SurveyState {
	survey := s.shownSurvey(dimension)
	if survey == nil {
		return nil
	}
	return &SurveyState{leaders(survey), settling(survey), len(survey.Respondents)}
}

// Shares returns nil unless the dimension has results as a survey.
func (s *Snapshot) Shares(dimension int) *Panel {
	survey := s.shownSurvey(dimension)
	if survey == nil {
		return nil
	}
	return new(SharePanel(survey))
}

// ReportCharts returns the plots of one dimension for the report, in which a survey's segments come first.
func (s *Snapshot) ReportCharts(dimension int) (charts []chart.Chart) {
	if survey := s.shownSurvey(dimension); survey != nil {
		if panel := SegmentPanel(survey, 0); panel.Chart != nil {
			charts = append(charts, *panel.Chart)
			charts[0].Reading = panel.Reading
		}
	}
	return append(charts, s.ScoreCharts(Choice{Dimension: dimension})...)
}

// surveyMethods describes the respondents' model once, and then each dimension's segments.
func (w *methodsWriter) surveyMethods(s *Snapshot) {
	for dimension := range s.Entries {
		survey := s.shownSurvey(dimension)
		if survey == nil {
			continue
		}
		if dimension == 0 {
			w.surveyModel(survey)
		}
		if len(survey.Respondents) < analysis.ManyRespondents {
			continue
		}
		sizes := lists.Map(survey.Profiles(survey.BySegment(0)), func(p analysis.Profile) string { return study.Thousands(p.Respondents) })
		subject := ""
		if len(s.Entries) > 1 {
			subject = "For " + s.Study.Dimensions[dimension].Name + ", a"
		}
		w.say("%s latent class logit, with the number of classes chosen by BIC after correcting for overdispersion, gave %s of %s respondents.",
			cmp.Or(subject, "A"), w.number(len(sizes), "segment"), study.Listed(sizes))
	}
}

func (w *methodsWriter) surveyModel(survey *analysis.Survey) {
	covariance := "full"
	if !survey.Correlated() {
		covariance = "diagonal"
	}
	w.say("We also estimated the utilities of each of %s, who answered a median of %s, by a hierarchical logit: the best item is chosen by exp(u) "+
		"and the worst of the rest by exp(−u), and utilities are multivariate normal with a %s covariance. It was fitted by EM with a Laplace approximation.",
		w.number(len(survey.Respondents), "respondent"), w.number(survey.UsualScreens(), "screen"), covariance)
	w.say("A respondent’s share for an item is exp(u) / (exp(u) + %d) of their zero-centred utility, scaled to sum to 100, and we report the mean over respondents.", survey.ScreenSize-1)
	if survey.Anchored {
		w.say("At the end, %s said which items mattered at all, and each such answer entered the model as a comparison with a threshold.",
			w.number(survey.Anchoring(), "respondent"))
	}
}
