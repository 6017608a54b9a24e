package importer

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"extrema/internal/study"
	"extrema/internal/study/lists"
	"extrema/internal/tabular"
)

func TestLongAndWideOutputsAreTheSameItems(t *testing.T) {
	output := func(system, prompt, text, category string) study.Item {
		return study.Item{ID: system + ": " + prompt, Text: text, Block: prompt, Context: prompt, Extra: []string{system, category}}
	}
	want := study.ItemList{Columns: []string{"system", "category"}, Items: []study.Item{
		output("big", "Add 2, 2", "4", "sums"), output("small", "Add 2, 2", "5", "sums"), output("big", "Greet", "Hello,\n  you", "talk"),
		output("small", "Greet", study.BlankOutput, "talk"),
	}}
	for name, content := range map[string]string{
		"long.csv":   "Prompt,Model,Response,Category\n\"Add 2, 2\",big,4,sums\n\"Add 2, 2\",small,5,sums\nGreet,big,\"Hello,\n  you\",talk\nGreet,small,,talk\n",
		"wide.csv":   "category,prompt,big,small\nsums,\"Add 2, 2\",4,5\ntalk,Greet,\"Hello,\n  you\",\n",
		"wide.jsonl": `{"prompt": "Add 2, 2", "big": 4, "small": "5", "category": "sums"}` + "\n" + `{"prompt": "Greet", "big": "Hello,\n  you", "category": "talk"}`,
	} {
		file := tabular.File{Name: name, Data: []byte(content)}
		read, err := ReadOutputs(file, Options{})
		if name != "long.csv" {
			require.ErrorContains(t, err, "a blank cell, which can mean two things", name)
			read, err = ReadOutputs(file, Options{Settings: Settings{"blanks": {blanksJudged}}})
		}
		require.NoError(t, err, name)
		assert.Equal(t, want, read.List, name)

		read, err = ReadOutputs(file, Options{Settings: Settings{"blanks": {blanksMissing}}})
		require.NoError(t, err, name)
		assert.Equal(t, want.Items[:3], read.List.Items, name)
		assert.Contains(t, read.Files[0].Odd[0].String(), "1 row with a blank output", name)
	}
}

func TestOutputsThatCannotBeComparedBlindAreRefused(t *testing.T) {
	for content, want := range map[string]string{
		"system,output\na,x":                                      `no column is called "prompt"`,
		"prompt,output\np,x":                                      `no column is called "system"`,
		"prompt,author,output\np,a,x":                             `no column is called "system"`,
		"prompt,system,words\np,a,x":                              "one column holds the outputs",
		"prompt,system,output\np,a,x\np,a,y":                      "a second output",
		"prompt,system,output\np,,x":                              "needs its prompt and its system",
		"prompt_id,prompt,system,output\n1,p,a,x\n1,q,b,y":        "another text or category",
		"prompt,system,image\np,GPT-4,https://example.org/gpt4/1": "could read the name",
		"prompt,a,b\np,https://example.org/a/1.png,1.png":         "could read the name",
		"prompt,a,b\np,https://example.org/data/1.png,b/1.png":    "",
	} {
		_, err := ReadOutputs(tabular.File{Name: "outputs.csv", Data: []byte(content)}, Options{})
		if want == "" {
			assert.NoError(t, err)
		} else {
			assert.ErrorContains(t, err, want, content)
		}
	}
}

func TestAListBringsTheCopiesThatAStudyDidNotShow(t *testing.T) {
	list, err := ReadOutputs(tabular.File{Name: "outputs.csv", Data: []byte("prompt,a,b,c\njudged,x,x,y\nalike,x,x,x\nunjudged,x,x,y")}, Options{})
	require.NoError(t, err)
	with, err := WithOutputs(&study.Dataset{Items: []study.Item{{ID: "a: judged"}, {ID: "c: judged"}}}, list.List)
	require.NoError(t, err)
	assert.Equal(t, []string{"a: judged", "c: judged", "b: judged", "a: alike", "b: alike", "c: alike"}, lists.Map(with.Items, func(item study.Item) string { return item.ID }))
}

func TestAKeptColumnIsNotCalledAsAnItemsOwn(t *testing.T) {
	read, err := ReadOutputs(tabular.File{Name: "outputs.csv", Data: []byte("id,prompt,system,output,context,seconds\n1,p,a,x,4k,2")}, Options{})
	require.NoError(t, err)
	assert.Equal(t, []string{"system", "original_id", "original_context", "seconds"}, read.List.Columns)
}

func TestOutputsThatNameTheirSystemAreCounted(t *testing.T) {
	u := uploadOf(t, "", [3]string{"file", "outputs.csv", "prompt,gpt4,t5,A\np,I am GPT-4.,As T5 I say so,A cat\nq,x,at 5,y\n"})
	u.List, _ = u.readList(outputLists)
	require.NoError(t, u.completeOutputs())
	assert.Contains(t, u.Remarks, "Outputs that name their own system: 2. Annotators would read that.")
}
