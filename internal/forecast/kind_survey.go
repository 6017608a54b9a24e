package forecast

import (
	"extrema/internal/design"
	"extrema/internal/study"
)

// survey is a best-worst study in which every respondent brings screens of their own.
var survey = kind{
	unit: "Judgments", splitHalfBand: fixedBestWorst.splitHalfBand, comparesItems: true,
	margin: fixedBestWorst.margin, errorFreedom: fixedBestWorst.errorFreedom,
	measure: measureBestWorst, orderImported: orderInPasses,
	covered: func(c *Curve, _ study.Progress) bool { return c.Fewest >= design.MinAppearances },
}

// ByRespondents returns the verdict on a survey, which is done when it is full: a short list is
// reliable long before there are enough people for segments.
func (v Verdict) ByRespondents(st *study.Study, respondents study.Respondents, pace Pace) Verdict {
	missing := max(0, st.Design.Respondents-respondents.Finished)
	v.Stage, v.Forecast = Reached, &Forecast{MorePeople: missing, More: missing * st.Design.Screens, Needed: st.Design.Respondents * st.Design.Screens}
	v.Forecast.price(st, pace)
	if missing > 0 {
		v.Stage, v.Forecast.Short = FewPeople, OfPeople
	}
	if respondents.Finished == 0 {
		v.Stage = Empty
	}
	return v
}
