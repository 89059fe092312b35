package hebbkit

import (
	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit/agent"
)

type (
	// An Agent is your own model of one person, with a few parameters. [NewAgent] makes one.
	Agent = agent.Agent
	// A Session is one person's trials, as an agent's function sees them.
	Session = agent.Session
	// Fits are those of some agents to each person, from [Estimate].
	Fits = agent.Fits
	// A Recovery says whether fits find the parameters and the agent behind simulated people.
	Recovery = agent.Recovery
)

// NewAgent makes a model of a function that goes through one person's trials. The function asks its session
// for parameters and columns, and predicts each response with Choose, Softmax or Normal:
//
//	var biased = NewAgent("biased coin", func(s *Session) {
//		p := s.Param("p", 0, 1)
//		for t := range s.Trials() {
//			s.Choose("choice", t, 1-p, p)
//		}
//	})
//
// It is called many times, and for several people at once, so it must change nothing outside itself.
func NewAgent(name string, play func(s *Session)) Agent { return agent.New(name, play) }

// Estimate fits each agent to each person in a frame with a row for each trial, by maximum likelihood,
// from several starts and on all cores. A start at which the agent diverges is dropped.
// The people are the frame's learners: see [Unit]. If it names none, all its rows are one person's.
func Estimate(trials dataframe.DataFrame, agents ...Agent) *Fits {
	return agent.Estimate(trials, agents...)
}

// Recover simulates at least 100 people from each agent, on the trials of a design, and fits every agent to them.
// Their parameters are drawn evenly between the bounds. The design needs no responses, so this can be done
// before an experiment. Afterwards, [Fits.Recover] does it at the real people's estimates.
func Recover(design dataframe.DataFrame, agents ...Agent) *Recovery {
	return agent.Recover(design, agents...)
}
