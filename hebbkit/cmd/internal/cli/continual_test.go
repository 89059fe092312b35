package cli

import (
	"strings"
	"testing"
)

func TestContinualCommand(t *testing.T) {
	t.Setenv("HEBBKIT_CACHE", t.TempDir())
	const own = "--features ../../../dataset/features/testdata/both.npz --hidden 8 "
	const descending = own + "--tasks 3 --method OWM,sgd --gain gradient --rate 0.01 --epochs 2"
	for args, want := range map[string]string{
		descending: "method,seed,tasks_learnt,forgetting,accuracy\nowm,1,1,",

		own + "--benchmark shuffled --table summary --seed 7": "method,seed,forgetting,accuracy\nowm,7,",

		own + "--tasks 4":                        "3 classes cannot make 4 tasks",
		own + "--benchmark questions --hidden 0": "hidden = 0",
		own + "--benchmark disjoint-mnist":       "choose from disjoint, questions, shuffled",
		own + "--method magic":                   `unknown method "magic"`,
		"--benchmark disjoint-simulated --classes 3 --hidden 8 --table room": "method,seed,tasks_learnt,layer,room\n" +
			"owm,1,1,output,",
		own + "--convolutions 4,8": "convolutions need pictures",
		own + "--score-on train":   "choose from test, validation",
		"--labels y.npy":           "no file of features",
	} {
		var out strings.Builder
		root := rootCommand(nil)
		root.SetOut(&out)
		root.SetArgs(strings.Fields("continual " + args))
		if err := root.Execute(); err != nil {
			out.WriteString(err.Error())
		}
		if !strings.Contains(out.String(), want) {
			t.Errorf("%s gave %q, want %q", args, out.String(), want)
		}
	}
}
