package server

import (
	"cmp"
	"encoding/json"
	"math"
	"net/http"

	"extrema/internal/analysis"
	"extrema/internal/forecast"
	"extrema/internal/live"
	"extrema/internal/study"
)

// An outlookJSON is a dashboard, for scripts.
type outlookJSON struct {
	State    study.State    `json:"state"`
	Goal     study.Goal     `json:"goal"`
	Progress study.Progress `json:"progress"`
	// Dimensions is empty while a large study is first being measured.
	Dimensions []verdictJSON `json:"dimensions"`
}

type verdictJSON struct {
	Name      string             `json:"name"`
	Verdict   string             `json:"verdict"`
	Short     *forecast.Shortage `json:"short"`
	Judgments int                `json:"judgments"`
	// Annotators is null for an import that names none.
	Annotators  *int          `json:"annotators"`
	Replication *float64      `json:"replication"`
	SplitHalf   *float64      `json:"split_half"`
	Forecast    *forecastJSON `json:"forecast"`
	// Systems is set in a comparison of systems, whose verdict goes by it.
	Systems *separationJSON `json:"systems,omitempty"`
}

type separationJSON struct {
	Headline    string `json:"headline"`
	Pairs       int    `json:"pairs"`
	Separated   int    `json:"separated"`
	MorePrompts int    `json:"more_prompts"`
}

// goBySystems puts the leaderboard's verdict in the place of that on the outputs' reliability.
func (j *verdictJSON) goBySystems(v analysis.Verdict) {
	j.Systems, j.Short, j.Forecast = &separationJSON{v.Headline, v.Pairs, v.Separated, v.Rest}, nil, nil
	if v.Settled() {
		j.Verdict = forecast.Reached.String()
	} else if j.Judgments > 0 {
		j.Verdict = forecast.Undecided.String()
	}
}

type forecastJSON struct {
	Judgments int     `json:"more_judgments"`
	People    int     `json:"more_people"`
	Hours     float64 `json:"hours"`
	Cost      float64 `json:"cost"`
}

func outlookOf(b live.Board) outlookJSON {
	known := func(x float64) *float64 {
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return nil
		}
		return &x
	}
	o := outlookJSON{State: b.Study.State, Goal: b.Study.Settings.Goal, Progress: b.Progress, Dimensions: []verdictJSON{}}
	for i, v := range b.Verdicts() {
		replication, splitHalf := v.Shown()
		if respondents := b.Progress.Respondents; respondents != nil {
			v = v.ByRespondents(b.Study, *respondents, b.Pace)
		}
		verdict := verdictJSON{
			Name: b.Study.Dimensions[i].Name, Verdict: v.Stage.String(), Judgments: v.Now.Judgments,
			Replication: known(replication.Value), SplitHalf: known(splitHalf.Value),
		}
		if short := v.Short(); short != "" {
			verdict.Short = &short
		}
		if people := v.Now.People; !people.Unnamed {
			verdict.Annotators = &people.Count
		}
		if f := v.Forecast; f != nil && f.Needed > 0 {
			verdict.Forecast = &forecastJSON{f.More, f.MorePeople, f.Work.Hours(), f.Cost}
		}
		if b.Leaderboards != nil {
			verdict.goBySystems(b.Leaderboards[i].Verdict())
		}
		o.Dimensions = append(o.Dimensions, verdict)
	}
	return o
}

// apiOutlook answers once or, to a caller who accepts events, whenever the outlook changes.
func (s *Server) apiOutlook(r *request) error {
	if r.accepts(eventStream) {
		return s.stream(r, func(b live.Board) ([]byte, error) { return json.Marshal(outlookOf(b)) })
	}
	board, err := s.board(r)
	if err != nil {
		return err
	}
	return r.JSON(http.StatusOK, outlookOf(board))
}

// apiSetGoal changes the fields of the goal that the body has.
func (s *Server) apiSetGoal(r *request, body struct {
	Reliability *float64 `json:"reliability"`
	Stop        *bool    `json:"stop"`
	HourlyPay   *float64 `json:"hourly_pay"`
}) error {
	var goal *study.Goal
	err := s.store.UpdateStudy(r.ctx, r.study.ID, func(st *study.Study) error {
		goal = &st.Settings.Goal
		st.SetGoal(study.Goal{
			Reliability: *cmp.Or(body.Reliability, &goal.Reliability), Stop: *cmp.Or(body.Stop, &goal.Stop), HourlyPay: *cmp.Or(body.HourlyPay, &goal.HourlyPay),
		})
		return nil
	})
	return r.reply(http.StatusOK, goal, movedField(err, "settings.goal.", ""))
}
