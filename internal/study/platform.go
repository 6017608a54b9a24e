package study

import (
	"cmp"
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"extrema/internal/study/lists"
)

// ParticipantMark stands for the participant's id in an exit's URL.
const ParticipantMark = "{participant}"

// A Platform is a recruiting service that sends people with an id in the link,
// and wants them back with proof of how they ended.
type Platform struct {
	// Preset names the service whose defaults filled the rest.
	Preset string `json:"preset"`
	// IDParameter is the URL parameter that holds the participant's id.
	IDParameter string `json:"id_parameter"`
	// SessionParameter, if any, holds a value that only the participant has, and
	// so lets them resume without their cookie.
	SessionParameter string           `json:"session_parameter,omitempty"`
	Exits            map[Outcome]Exit `json:"exits"`
}

// An Exit is where a participant is sent at the end, or the code that they copy.
type Exit struct {
	URL  string `json:"url,omitempty"`
	Code string `json:"code,omitempty"`
	// GiveBack is set where there is no code, and the participant is asked to give their place back.
	GiveBack bool `json:"-"`
}

// ExitFor returns the exit of a participant who ended with the given outcome. Where the owner has
// named none, whoever did any work leaves as one who finished, so that no default underpays. The
// others go to the platform's home page without a code, since the finishing one pays in full.
func (p *Platform) ExitFor(outcome Outcome, a *Annotator) Exit {
	if a.Participant == "" {
		return Exit{}
	}
	usual := p.Exits[StudyFull]
	if outcome == NoConsent {
		usual = Exit{}
	} else if a.Answered > 0 {
		usual = p.Exits[Finished]
	} else if outcome == Left || outcome == ScreenedOut {
		outcome = StudyFull // What the owner pays for these endings is for work.
	}
	exit := cmp.Or(p.Exits[outcome], usual, Exit{URL: p.Home(), GiveBack: true})
	exit.URL = strings.ReplaceAll(exit.URL, ParticipantMark, url.QueryEscape(a.Participant))
	return exit
}

// Home returns the site to which those who finish return, or else the preset's, if it has one.
func (p *Platform) Home() string {
	if back, err := url.Parse(p.Exits[Finished].URL); err == nil && back.Host != "" {
		return back.Scheme + "://" + back.Host + "/"
	}
	known, _ := preset(p.Preset)
	return known.home
}

func (p *Platform) validate() error {
	if p.IDParameter == "" {
		return Invalidf("settings.platform.id_parameter", "Name the URL parameter that holds the participant's id.")
	}
	if p.Exits[Finished] == (Exit{}) {
		return Invalidf(exitField(Finished), "Give a return URL or a code for people who finish, or they cannot be paid.")
	}
	for outcome, exit := range p.Exits {
		switch {
		case exit.URL != "" && !IsWebURL(exit.URL):
			return Invalidf(exitField(outcome), "The return URL %q must start with https:// or http://.", exit.URL)
		case strings.Contains(strings.ToLower(exit.URL), "/sonaapi.svc"):
			return Invalidf(exitField(outcome), "That is SONA's server-side completion URL, which would show students XML. Paste the client-side one.")
		}
	}
	return nil
}

func exitField(outcome Outcome) Field { return "settings.platform.exits." + Field(outcome) }

// IsWebURL reports whether s is an absolute http or https address.
func IsWebURL(s string) bool {
	u, err := url.Parse(s)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
}

// A PlatformPreset is what is known about a platform.
type PlatformPreset struct {
	Name, Label string
	// Steps tells the researcher what to do on the platform's side.
	Steps                         string
	idParameter, sessionParameter string
	// batchParameter holds the platform's id for its own study, if it sends one.
	batchParameter string
	// query holds the placeholders that the platform fills in, where it does not append the id itself.
	query string
	// returnURL, followed by a completion code, takes a participant back.
	returnURL string
	// home is where participants find their studies, if that is one site for all.
	home string
	// finishingIsForWork says that the platform forbids its finishing code for those who did nothing.
	finishingIsForWork bool
}

// CustomPlatform names the preset for any other platform.
const CustomPlatform = "custom"

// PlatformPresets lists the platforms.
var PlatformPresets = []PlatformPreset{
	{
		Name: "prolific", Label: "Prolific",
		Steps:       "Give Prolific the link as the study's URL, with ids recorded by URL parameters.",
		idParameter: "PROLIFIC_PID", sessionParameter: "SESSION_ID", batchParameter: "STUDY_ID",
		query:     "PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}",
		returnURL: "https://app.prolific.com/submissions/complete?cc=",
	},
	{
		Name: "connect", Label: "CloudResearch Connect",
		Steps:       "Give Connect the link as the project's URL; it adds the participant's id.",
		idParameter: "participantId", batchParameter: "projectId", home: "https://connect.cloudresearch.com/", finishingIsForWork: true,
	},
	{
		Name: "sona", Label: "SONA",
		Steps:       "Give SONA the link as the study's URL. It then shows its completion URLs.",
		idParameter: "survey_code", query: "survey_code=%SURVEY_CODE%",
	},
	{
		Name: CustomPlatform, Label: "Another platform",
		Steps: "Have the platform add the participant's id to the link, under the parameter named here. In a return URL, " + ParticipantMark + " stands for that id.",
	},
}

func preset(name string) (PlatformPreset, bool) {
	return lists.Find(PlatformPresets, func(p PlatformPreset) bool { return p.Name == name })
}

// surveyCode finds where SONA's completion URL takes the code, whatever placeholder stands there.
var surveyCode = regexp.MustCompile(`(?i)([?&]survey_code=)[^&]*`)

// ConfigurePlatform returns a platform from its preset and what the researcher typed for
// each outcome: a return URL or a code. idParameter matters only to a custom one.
func ConfigurePlatform(name, idParameter string, typed map[Outcome]string) (Platform, error) {
	p, known := preset(name)
	if !known {
		return Platform{}, Errorf(Invalid, "There is no platform named %q.", name)
	}
	platform := Platform{Preset: name, IDParameter: p.idParameter, SessionParameter: p.sessionParameter, Exits: map[Outcome]Exit{}}
	if name == CustomPlatform {
		platform.IDParameter = idParameter
	}
	for outcome, text := range typed {
		if text == "" {
			continue
		}
		exit, err := p.exit(text)
		if err != nil {
			return platform, err
		}
		platform.Exits[outcome] = exit
	}
	for _, outcome := range []Outcome{StudyFull, NoConsent} {
		if p.finishingIsForWork && typed[outcome] != "" && typed[outcome] == typed[Finished] {
			return platform, Invalidf(exitField(outcome), "%s allows its finishing code only for people who did the work. Give another here, or none.", p.Label)
		}
	}
	return platform, nil
}

func (p PlatformPreset) exit(typed string) (Exit, error) {
	switch {
	case p.Name == "sona" && strings.Contains(typed, "credit_token") && !surveyCode.MatchString(typed):
		return Exit{}, Errorf(Invalid, "SONA's completion URL ends in survey_code=. Paste the whole of it.")
	case p.Name == "sona" && strings.Contains(typed, "/"):
		return Exit{URL: surveyCode.ReplaceAllString(typed, "${1}"+ParticipantMark)}, nil
	case strings.Contains(typed, "/"):
		return Exit{URL: typed}, nil
	case p.returnURL != "":
		return Exit{Code: typed, URL: p.returnURL + url.QueryEscape(typed)}, nil
	}
	return Exit{Code: typed}, nil
}

// RecruitingLink returns the join link as the study's platform, if any, wants it.
func RecruitingLink(join string, settings *Settings) string {
	if p, _ := preset(settings.Platform.Preset); settings.WayIn == FromPlatform && p.query != "" {
		return join + "?" + p.query
	}
	return join
}

// A Visitor is someone who has followed the join link. On the open link it is empty.
type Visitor struct{ Participant, Session, Batch string }

// plausibleID accepts what platforms send, and none of their unfilled placeholders.
// It also keeps the payment file free of anything that a spreadsheet would run.
func plausibleID(id string) bool {
	const longest, punctuation = 128, "._@+=:-"
	odd := func(c rune) bool {
		return !unicode.In(c, unicode.Letter, unicode.Number) && !strings.ContainsRune(punctuation, c)
	}
	return id != "" && len(id) <= longest && !strings.ContainsFunc(id, odd) && !strings.ContainsAny(id[:1], punctuation)
}

// IdentifyVisitor reads who a visitor is from the link's query. It reports false if the
// study needs an id, and the link has none or only a placeholder.
func IdentifyVisitor(settings *Settings, query url.Values) (Visitor, bool) {
	if settings.WayIn != FromPlatform {
		return Visitor{}, true
	}
	// A platform may append a parameter that the pasted link already has as a placeholder.
	filled := func(parameter string) string {
		value, _ := lists.Find(query[parameter], func(value string) bool { return plausibleID(value) && value != parameter })
		return value
	}
	p, _ := preset(settings.Platform.Preset)
	batch := filled(cmp.Or(p.batchParameter, BatchName))
	visitor := Visitor{filled(settings.Platform.IDParameter), filled(settings.Platform.SessionParameter), batch}
	return visitor, visitor.Participant != ""
}
