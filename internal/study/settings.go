package study

import (
	"crypto/sha256"
	"encoding/hex"
	"time"

	"golang.org/x/text/language"
)

// Settings are the choices that may change while a study runs. None of them
// alters what an earlier judgment means.
type Settings struct {
	// Consent and Instructions are Markdown. A step without a text is skipped.
	Consent       string     `json:"consent,omitempty"`
	Instructions  string     `json:"instructions,omitempty"`
	Questionnaire []Question `json:"questionnaire,omitempty"`
	// Quota is the most tasks that one annotator answers, or 0 for no limit.
	Quota        int `json:"quota,omitzero"`
	LeaseMinutes int `json:"lease_minutes"`

	// WayIn is how people join besides personal links, which always work.
	WayIn    WayIn    `json:"way_in"`
	Platform Platform `json:"platform,omitzero"`
	Quality  Quality  `json:"quality"`
	Goal     Goal     `json:"goal"`
	// Trim marks the ratings further than this many SDs from their item's mean as
	// outliers, or none if 0.
	Trim float64 `json:"trim,omitzero"`

	// Language is a BCP 47 tag. Wording holds the phrases that were reworded.
	Language string            `json:"language"`
	Wording  map[Phrase]string `json:"wording,omitempty"`
}

// Quality says how test tuples screen annotators.
type Quality struct {
	// TestEvery puts one test among that many tasks.
	TestEvery int `json:"test_every"`
	// After MinTests tests, a share of right answers below MinAccuracy ends
	// participation.
	MinTests    int     `json:"min_tests"`
	MinAccuracy float64 `json:"min_accuracy"`
}

// A Goal is the reliability that the researcher wants, and what an hour costs.
type Goal struct {
	Reliability float64 `json:"reliability"`
	// Stop closes the study when the goal is reached.
	Stop      bool    `json:"stop,omitzero"`
	HourlyPay float64 `json:"hourly_pay,omitzero"`
	// StoppedAt is the number of judgments at which Stop closed the study, and StoppedFor the
	// target then, if it is known. Stop then turned itself off, so that the study can be reopened.
	StoppedAt  int     `json:"stopped_at,omitzero"`
	StoppedFor float64 `json:"stopped_for,omitzero"`
}

// UsualHourlyPay prices a study until the researcher gives their own figure.
const UsualHourlyPay = 12

// DefaultSettings returns the settings of a new study.
func DefaultSettings() Settings {
	return Settings{
		LeaseMinutes: 15,
		WayIn:        OpenLink,
		Quality:      Quality{TestEvery: 10, MinTests: 5, MinAccuracy: 0.7},
		Goal:         Goal{Reliability: 0.9},
		Language:     "en",
	}
}

// Lease returns how long a task is held for its annotator.
func (s *Settings) Lease() time.Duration { return time.Duration(s.LeaseMinutes) * time.Minute }

// ConsentVersion identifies the consent text by its content.
func (s *Settings) ConsentVersion() string {
	sum := sha256.Sum256([]byte(s.Consent))
	return hex.EncodeToString(sum[:6])
}

func (s *Settings) validate() error {
	const minutesInAWeek = 7 * 24 * 60
	if _, err := language.Parse(s.Language); err != nil {
		return Invalidf("settings.language", "%q is not a language tag. Use one such as en, de, zh-Hant or ar.", s.Language)
	}
	switch {
	case s.Quota < 0 || s.Quota > MaxBudget:
		return Invalidf("settings.quota", "The quota is a number of tasks, or 0 for no limit.")
	case s.LeaseMinutes < 1 || s.LeaseMinutes > minutesInAWeek:
		return Invalidf("settings.lease_minutes", "Hold a task for 1 to %d minutes.", minutesInAWeek)
	case s.Quality.TestEvery < 2 || s.Quality.TestEvery > 1000:
		return Invalidf("settings.quality.test_every", "Put one test among 2 to 1000 tasks.")
	case s.Quality.MinTests < 1:
		return Invalidf("settings.quality.min_tests", "Give at least one test before screening anyone out.")
	case !within(s.Quality.MinAccuracy, 0, 1):
		return Invalidf("settings.quality.min_accuracy", "The test accuracy lies between 0 and 100%%.")
	case !within(s.Goal.Reliability, 0.1, 0.999):
		return Invalidf("settings.goal.reliability", "Set a target reliability from 0.1 to 0.999.")
	case !within(s.Goal.HourlyPay, 0, 1e9):
		return Invalidf("settings.goal.hourly_pay", "The hourly pay is an amount from 0 up.")
	case s.Trim != 0 && !within(s.Trim, 1, 10):
		return Invalidf("settings.trim", "Trim at 1 to 10 standard deviations, or 0 to keep every rating.")
	case s.WayIn == FromPlatform:
		return s.Platform.validate()
	case s.WayIn != OpenLink && s.WayIn != PersonalLink:
		return Invalidf("settings.way_in", "Choose how annotators join.")
	}
	return nil
}

// within is false for NaN.
func within(x, low, high float64) bool { return x >= low && x <= high }
