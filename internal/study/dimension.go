package study

import (
	"cmp"
	"slices"
	"strings"
)

// MaxDimensions bounds a study's questions.
const MaxDimensions = 20

// A Dimension is one question that is asked of every tuple.
type Dimension struct {
	Name     string `json:"name"`
	Question string `json:"question"`
	// Best and Worst label the two picks, or the high and low ends of a scale.
	Best  string `json:"best"`
	Worst string `json:"worst"`
	Scale Scale  `json:"scale,omitzero"`
}

// DefaultDimension returns the question of a study that words none.
func DefaultDimension() Dimension {
	d := English().Dimension
	d.Name = "score"
	return d
}

// followLanguage puts the default question into a language, and leaves any other as it is.
func (d *Dimension) followLanguage(language string) {
	words := func(d *Dimension) [3]string { return [3]string{d.Question, d.Best, d.Worst} }
	if slices.ContainsFunc(Locales(), func(l *Locale) bool { return words(&l.Dimension) == words(d) }) {
		own := LocaleFor(language).Dimension
		d.Question, d.Best, d.Worst = own.Question, own.Best, own.Worst
	}
}

// CheckDefaultDimension refuses a study that words no question, if DefaultDimension does not fit its kind.
func (s *Study) CheckDefaultDimension() error { return s.rules().dimensionsNeeded }

func (s *Study) validateDimensions() error {
	dimensions := s.Dimensions
	if len(dimensions) < 1 || len(dimensions) > MaxDimensions {
		return Invalidf("dimensions", "A study asks 1 to %d questions.", MaxDimensions)
	}
	seen := map[string]bool{}
	for i := range dimensions {
		d := &dimensions[i]
		d.Name = strings.TrimSpace(d.Name)
		d.followLanguage(s.Settings.Language)
		if len(dimensions) == 1 {
			d.Name = cmp.Or(d.Name, DefaultDimension().Name)
		}
		if err := cmp.Or(CheckName("question", d.Name), s.rules().validateDimension(d)); err != nil {
			return Within(Field("dimensions").At(i), err)
		}
		name := strings.ToLower(d.Name)
		if seen[name] {
			return Invalidf(Field("dimensions").At(i)+".name", "Two questions are named %q. Rename one.", d.Name)
		}
		seen[name] = true
	}
	return nil
}

func (d Dimension) unworded() bool { return strings.TrimSpace(d.Question) == "" }

// A Preset is a kind of study with the questions and the design that it starts from.
type Preset struct {
	Name       string
	Kind       Kind
	Dimensions []Dimension
	Design     Design
}

// Draft returns a new study with the preset's questions and design.
func (p Preset) Draft() *Study {
	st := New(p.Kind)
	st.Dimensions, st.Design = p.Dimensions, p.Design
	return st
}

// Presets returns every preset. Its callers may change them.
func Presets() []Preset {
	pictured := func(figure Figure, question, low, middle, high string) Dimension {
		scale := Scale{Min: 1, Max: 9, Figure: figure, Labels: make([]string, 9)}
		scale.Labels[4] = middle
		return Dimension{Name: string(figure), Question: question, Worst: low, Best: high, Scale: scale}
	}
	valence := pictured(ValenceFigure, "How negative or positive does it feel?", "Most negative", "Neutral", "Most positive")
	arousal := pictured(ArousalFigure, "How calm or excited does it feel?", "Calmest", "In between", "Most excited")
	dominance := pictured(DominanceFigure, "How powerless or in control does it feel?", "Powerless", "In between", "In control")
	agreement := Dimension{Name: "agreement", Question: "How much do you agree?", Scale: Scale{
		Min: 1, Max: 5, Labels: []string{"Strongly disagree", "Disagree", "Neither agree nor disagree", "Agree", "Strongly agree"},
	}}
	liking := Dimension{Name: "liking", Question: "How much do you like it?", Worst: "Not at all", Best: "Very much", Scale: Scale{Min: 0, Max: 100}}
	importance := Dimension{Name: "importance", Question: "Which of these is the most important to you, and which the least?", Best: "Most important", Worst: "Least important"}
	surveyDesign := StandardDesign()
	surveyDesign.Kind, surveyDesign.Respondents = Survey, DefaultRespondents
	return []Preset{
		{"best-worst", BestWorst, []Dimension{{}}, StandardDesign()},
		{string(Survey), BestWorst, []Dimension{importance}, surveyDesign},
		systemsPreset(),
		{"valence-arousal", Rated, []Dimension{valence, arousal}, StandardDesign()},
		{"valence-arousal-dominance", Rated, []Dimension{valence, arousal, dominance}, StandardDesign()},
		{"likert", Rated, []Dimension{agreement}, StandardDesign()},
		{"slider", Rated, []Dimension{liking}, StandardDesign()},
	}
}

// FindPreset returns the preset of that name.
func FindPreset(name string) (Preset, error) {
	var names []string
	for _, preset := range Presets() {
		if preset.Name == name {
			return preset, nil
		}
		names = append(names, preset.Name)
	}
	return Preset{}, Invalidf("preset", "There is no preset %q. The presets are %s.", name, strings.Join(names, ", "))
}
