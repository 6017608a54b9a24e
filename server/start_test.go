package server_test

import (
	"html"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/examples"
	"extrema/internal/testkit/browsertest"
)

func TestFromTheEmptyListToAPricedDraft(t *testing.T) {
	t.Parallel()
	a := start(t)
	page := a.signedInPage()
	lookOnPhone(t, page, "no-studies")
	page.Click("Score many items")
	page.WaitText("The figures appear once there is a list of items.")
	page.Fill("Paste the items", "a\nb\nc\nd\ne")
	page.WaitText("5 items are too few")
	page.Fill("Paste the items", strings.Join(strings.Fields("a b c d e f g h i j k l m n o p q r"), "\n"))
	page.WaitText("18 items in 36 tuples, each judged by 10 people. Every item is in 8 tuples, and so is seen 80 times. Judgments 360")
	page.Fill("People who judge each tuple", "20")
	page.Fill("Hourly pay", "15")
	page.WaitText("Judgments 720 People 20+ up to 6 min each Working time ≈ 2.0 h at a guess of 10 s a task Cost ≈ 30")
	assert.False(t, browsertest.Eval[bool](page, `["seed", "factor"].some(id => document.getElementById(id).checkVisibility())`))

	page.Click("Collect ratings")
	page.Click("Slider")
	page.WaitFor(`document.getElementById("highest-0").value === "100" && document.activeElement.href.endsWith("slider")`)
	page.WaitText("18 items, each rated by 10 people on 1 scale. Ratings 180")
	page.Fill("Name of the study", "Letters")
	lookOnPhone(t, page, "new-slider-study")
	page.Click("Create draft")
	page.WaitText("Cost ≈ 3 at 15 an hour Open the study")
	page.Click("Preview")
	page.WaitText("Choose a place on the line, or type a number.")

	page.Go(a.url + "/studies/new")
	page.Click("Example: Simulated judgments")
	page.WaitText("Answers 384 Items 24")
	page.Click("button.primary")
	page.WaitText("simulated-chores Paused")
}

// costOn returns the words and figures that say what a study will take.
func costOn(t *testing.T, page reply) string {
	t.Helper()
	found := regexp.MustCompile(`<p class="muted">[^<]*</p>\s*<dl class="figures">.*?</dl>`).FindString(page.body)
	require.NotEmpty(t, found, page.body)
	return strings.Join(strings.Fields(regexp.MustCompile(`<.*?>`).ReplaceAllString(found, " ")), " ")
}

// sentAsShown returns what a browser sends of a form in which nothing was changed.
func sentAsShown(page reply) (fields []string) {
	attribute := func(tag, name string) string {
		if found := regexp.MustCompile(` ` + name + `="([^"]*)"`).FindStringSubmatch(tag); found != nil {
			return html.UnescapeString(found[1])
		}
		return ""
	}
	for _, control := range regexp.MustCompile(`(?s)(<input .*?>)|(<textarea .*?>)(.*?)</textarea>|(<select .*?>)(.*?)</select>`).FindAllStringSubmatch(page.body, -1) {
		tag := control[1] + control[2] + control[4]
		kind, chosen := attribute(tag, "type"), regexp.MustCompile(`<option [^>]* selected`).FindString(control[5])
		if kind != "file" && (kind != "radio" && kind != "checkbox" || strings.Contains(tag, " checked")) {
			fields = append(fields, attribute(tag, "name"), attribute(tag+chosen, "value")+html.UnescapeString(control[3]))
		}
	}
	return fields
}

func TestEachExampleMakesTheStudyThatItsFormPriced(t *testing.T) {
	t.Parallel()
	a := start(t)
	admin := a.as(a.Admin)
	links := regexp.MustCompile(`href="(/studies/new\?preset=([a-z-]+)&amp;example)"`).FindAllStringSubmatch(admin.get("/studies/new").body, -1)
	require.Len(t, links, 4)
	for _, link := range links {
		form, example := admin.get(html.UnescapeString(link[1])), examples.Of(link[2])
		draft := admin.attach("/studies", nil, sentAsShown(form)...)
		require.Equal(t, http.StatusOK, draft.status, draft.body)
		assert.Equal(t, costOn(t, form), costOn(t, draft))
		assert.Contains(t, costOn(t, draft), map[string]string{
			"best-worst": "Judgments 2,240", "survey": "Judgments 1,800", "systems": "Judgments 240", "valence-arousal": "Ratings 300",
		}[link[2]])
		st := a.ledgerAt(draft.path).Study
		assert.Equal(t, example.Study.Variant(), st.Variant())
		assert.Equal(t, example.Study.Dimensions, st.Dimensions)
	}

	file := []attachment{{"files", examples.JudgmentsName, []byte(admin.get("/studies/import/example").body)}}
	imported := admin.attach("/studies/import", file, "seen", admin.attach("/studies/import/reading", file).hidden("seen"))
	assert.Len(t, a.ledgerAt(imported.path).Entries[0], 384)
}

func TestTheFormsCostIsTheDrafts(t *testing.T) {
	t.Parallel()
	a := start(t)
	admin := a.as(a.Admin)
	var long, blocks, outputs string
	for letter := range strings.SplitSeq("abcdefghijkl", "") {
		text := strings.Repeat(letter, 480)
		long, blocks = long+text+"\n", blocks+text+"\t"+map[bool]string{true: "short"}[letter < "d"]+"\t"+strings.Repeat("c", 240)+"\n"
		outputs += letter + "?\t" + text + "\t" + text[:100] + "\t" + text[:7] + "\n"
	}
	for want, c := range map[string]struct {
		fields []string
		files  []attachment
	}{
		"Judgments 240 People 10+ up to 33 min each Working time ≈ 5.5 h at a guess of 82 s a task Cost ≈ 55": {fields: []string{"items", long}},
		"12 items in 19 tuples, each judged by 10 people. Judgments 190":                                      {fields: []string{"items", "text\tblock\tcontext\n" + blocks}},
		"Judgments 72 People 1+ or 2 for an hour each":                                                        {fields: []string{"items", long, "design", "adaptive", "target", ""}},
		"reaches its target. Judgments 240":                                                                   {fields: []string{"items", long, "design", "adaptive", "target", "0.9"}},
		"every item 3 times. Judgments 270":                                                                   {fields: []string{"items", long, "preset", "survey", "respondents", "30", "screens", ""}},
		"sees 7 of the items":                                                                                 {fields: []string{"items", long, "preset", "survey", "respondents", "30", "screens", "2"}},
		"36 outputs on 24 screens":                                                                            {fields: []string{"items", "prompt\tone\ttwo\tthree\n" + outputs, "preset", "systems", "size", "2"}},
		"3 items in 2 tuples, each judged b":                                                                  {files: []attachment{{"tuples", "own.csv", []byte("Item1,Item2\na,b\nb,c\n")}}},
	} {
		fields := slices.Concat(draftFields, c.fields, []string{"pay", "10"})
		priced := costOn(t, admin.attach("/studies/new/cost", c.files, fields...))
		assert.Contains(t, priced, want)
		seen := ""
		if c.files != nil {
			seen = admin.attach("/studies/new/reading", c.files, fields...).hidden("seen")
		}
		assert.Equal(t, priced, costOn(t, admin.attach("/studies", c.files, append(fields, "seen", seen)...)))
	}
	for want, fields := range map[string][]string{
		"is not a number": {"size", "four"}, "Choose 2 to 9": {"size", "0"}, "Ask for 1 to": {"preset", "survey", "respondents", "-1"}, "hourly pay": {"pay", "NaN"},
	} {
		assert.Regexp(t, want+".* Cost –$", costOn(t, admin.attach("/studies/new/cost", nil, append(fields, "items", long)...)))
	}
	assert.Equal(t, 10.0, a.ledgerAt("/studies/1").Study.Settings.Goal.HourlyPay)
}
