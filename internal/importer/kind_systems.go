package importer

import (
	"cmp"
	"slices"

	"extrema/internal/study"
	"extrema/internal/tabular"
)

// PromptsField is the field of a file with the texts of prompts that the outputs name by id.
const PromptsField = "prompts"

var outputLists = listReader{
	of: OfOutputs, read: ReadOutputs, complete: (*Upload).completeOutputs,
	object: `{"prompt": "Name a fruit.", "system": "small", "text": "fig"}`,
	objectSettings: func(has objectFields) Settings {
		settings := Settings{"prompt": {"prompt"}, "system": {"system"}, "strict": {On}}
		for option, field := range map[field]string{"outputs": "text", "media": "media", "id": "id"} {
			if has[field] {
				settings[option] = []string{field}
			}
		}
		return settings
	},
}

// completeOutputs gives the outputs their prompts' texts, and says what the study will make of them.
func (u *Upload) completeOutputs() error {
	if len(u.List.Items) == 0 {
		return study.Invalidf("items", "Paste the outputs, or choose their file: prompt, system and output, or a prompt and a column for each system.")
	}
	if err := u.readPrompts(); err != nil {
		return err
	}
	systems, prompts, outputs := map[string]bool{}, map[string]int{}, map[[4]string]bool{}
	var blank, lone, unblinding, unworded int
	for _, item := range u.List.Items {
		systems[item.Extra[0]], outputs[item.Output()] = true, true
		prompts[item.Block]++
		if item.Text == study.BlankOutput {
			blank++
		}
		// A system called A or 12 is not named by every text that has such a word.
		if name := item.Extra[0]; len(name) > 1 && !tabular.IsNumber(name) && mediaAddress(item.Text) == "" && mentions(item.Text, name) {
			unblinding++
		}
		if item.Context == "" || tabular.IsNumber(item.Context) {
			unworded++
		}
	}
	for _, count := range prompts {
		if count == 1 {
			lone++
		}
	}
	u.Remarkf("%s and %s.", study.Plural(len(systems), "system"), study.Plural(len(prompts), "prompt"))
	if blank > 0 {
		u.Remarkf("Blank outputs: %d. They are shown as “%s”, and judged. If a system was not given a prompt, delete that row.", blank, study.BlankOutput)
	}
	if repeats := len(u.List.Items) - len(outputs); repeats > 0 {
		u.Remarkf("Outputs that repeat another for their prompt: %d. Identical outputs are shown once, and tie.", repeats)
	}
	if lone > 0 && len(systems) > 1 {
		u.Remarkf("Prompts with only one output here: %d. They are judged once they have two.", lone)
	}
	if unblinding > 0 {
		u.Remarkf("Outputs that name their own system: %d. Annotators would read that.", unblinding)
	}
	if unworded == len(u.List.Items) {
		u.Remarkf("The prompts are only ids. For annotators to read them, add the file of prompts.")
	}
	return nil
}

// readPrompts looks each output's prompt up by its id, if the form has a file of them.
func (u *Upload) readPrompts() error {
	files := u.Files[PromptsField]
	if len(files) == 0 {
		return nil
	}
	options := u.options(OfItems, files[0])
	if sheet, err := tabular.Open(files[0], tabular.Options{}); err == nil {
		names := headerOnly(sheet.Header)
		for option, keys := range map[field][]string{"text": promptNames[:len(promptNames)-1], "id": promptIDNames} {
			if column := names.find(keys...); column >= 0 && !options.has(option) && names.find(string(option)) < 0 {
				options = options.with(Settings{option: {sheet.Header[column]}})
			}
		}
	}
	read, err := ReadItems(files[0], options)
	if err := u.report(&read.Report, err); err != nil {
		return err
	}
	byID, category := map[string]study.Item{}, headerOnly(read.List.Columns).find(append(categoryNames, "type")...)
	for _, prompt := range read.List.Items {
		byID[prompt.ID] = prompt
	}
	addsCategory := category >= 0 && !slices.Contains(u.List.Columns, study.CategoryColumn)
	if addsCategory {
		u.List.Columns = append(u.List.Columns, study.CategoryColumn)
	}
	for i := range u.List.Items {
		item := &u.List.Items[i]
		prompt, found := byID[item.Block]
		if !found {
			return study.Invalidf(PromptsField, "%s has no prompt with the id %s.", files[0].Name, tabular.Quote(item.Block))
		}
		if item.Context = cmp.Or(prompt.Text, item.Context); addsCategory {
			item.Extra = append(item.Extra, prompt.Extra[category])
		}
	}
	return nil
}
