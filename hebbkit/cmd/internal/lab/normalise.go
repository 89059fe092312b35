package lab

import (
	"regexp"
	"strings"
)

// adoptOutputs copies the outputs of an executed notebook into its original,
// without anything that would differ between two runs or two machines.
func adoptOutputs(original, executed object, scrub func(string) string) {
	ran := children(executed, "cells")
	for i, cell := range children(original, "cells") {
		if cell["cell_type"] != "code" {
			continue
		}
		cell["execution_count"] = ran[i]["execution_count"]
		cell["outputs"] = normaliseOutputs(children(ran[i], "outputs"), scrub)
		delete(child(cell, "metadata"), "execution") // timings
	}
	metadata := child(original, "metadata")
	metadata["kernelspec"] = object{"name": kernelName, "display_name": kernelTitle, "language": "go"}
	metadata["language_info"] = object{"name": "go", "file_extension": ".go", "mimetype": "text/x-go"}
}

// normaliseOutputs joins the text between displays, which arrives in pieces of
// any size, and drops the empty displays that erased progress bars leave.
func normaliseOutputs(outputs []object, scrub func(string) string) []any {
	normal := []any{}
	printed := map[any]string{}
	flush := func() {
		for _, stream := range []string{"stdout", "stderr"} {
			if text := scrub(printed[stream]); text != "" {
				normal = append(normal, object{"output_type": "stream", "name": stream, "text": splitText(text)})
			}
		}
		clear(printed)
	}
	for _, output := range outputs {
		switch output["output_type"] {
		case "stream":
			printed[output["name"]] += joinText(output["text"])
			continue
		case "error":
			output["evalue"] = scrub(joinText(output["evalue"]))
			output["traceback"] = []any{output["evalue"]}
		default:
			data := child(output, "data")
			if len(data) == 0 {
				continue
			}
			for mimeType, content := range data {
				if strings.HasPrefix(mimeType, "text/") {
					data[mimeType] = splitText(scrub(joinText(content)))
				}
			}
		}
		flush()
		normal = append(normal, output)
	}
	flush()
	return normal
}

// pathScrubber removes the kernel's temporary folder from text, and writes
// paths within projectDir as seen from the notebook.
func pathScrubber(projectDir, fromNotebook string) func(string) string {
	temporary := regexp.MustCompile(`(/[\w.+-]+)*/gonb_[0-9a-f]{8}\b`)
	inProject := regexp.MustCompile(`(^|[^\w./-])` + regexp.QuoteMeta(projectDir+"/"))
	return func(text string) string {
		text = temporary.ReplaceAllString(text, "gonb")
		if projectDir == "/" {
			return text
		}
		return inProject.ReplaceAllString(text, "${1}"+strings.ReplaceAll(fromNotebook, "$", "$$")+"/")
	}
}
