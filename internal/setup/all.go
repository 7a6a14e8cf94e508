package setup

import (
	"slices"

	"mcp-memory/internal/advice"
)

// A Part is the share of one host, or of the program itself, in a set-up of all hosts.
type Part struct {
	Name string `json:"name"`
	Plan
	// Err is why there is no plan. It need not hold up another host.
	Err error `json:"-"`
	// OthersNeedIt and NeedsOthers mark the first part and the last, where the order matters.
	OthersNeedIt bool `json:"-"`
	NeedsOthers  bool `json:"-"`
}

const programsPart = "the program"

// PlanAll works out a request for every host that is on this machine, and changes nothing. A removal leaves nothing
// of ours but the memory.
func (m Machine) PlanAll(req Request) (parts []Part, err error) {
	req.dropsBackups = true
	for _, status := range m.Survey() {
		otherProfile := req.Profile != "" && status.profile != "" && status.profile != req.Profile
		if otherProfile || status.State == Missing && !req.Remove {
			continue
		}
		one := req
		one.Host, one.Profile = status.host, status.profile
		if one.Host == dshName && one.Profile == "" {
			one.Profile = req.Profile
		}
		part := Part{Name: status.Name}
		part.Plan, part.Err = m.planHost(one)
		parts = append(parts, part)
	}
	if req.Remove {
		parts = append(parts, Part{Name: programsPart, Plan: m.planCopysRemoval(), NeedsOthers: true})
		return slices.DeleteFunc(parts, Part.isEmpty), nil
	}
	if parts == nil {
		return nil, advice.New("no host was found on this machine",
			"install and start one first, or name it, as in `mcp-memory setup claude-code`")
	}
	if program := (Part{Name: programsPart, Plan: m.planProgram(), OthersNeedIt: true}); !program.isEmpty() {
		parts = slices.Insert(parts, 0, program)
	}
	return parts, nil
}

func (p Part) isEmpty() bool { return p.Err == nil && len(p.Steps) == 0 && len(p.Remarks) == 0 }
