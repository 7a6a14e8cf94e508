package setup

import (
	"slices"
	"strings"

	"mcp-memory/internal/base/advice"
)

// A Part is the share of one host, or of the program itself, in a set-up of all hosts.
type Part struct {
	Name string `json:"name"`
	Plan
	// Err is why there is no plan. It need not hold up another host.
	Err error `json:"-"`
	// Failure is for whoever carries it out to fill in.
	Failure string `json:"error,omitempty"`
	// OthersNeedIt and NeedsOthers mark the first part and the last, where the order matters.
	OthersNeedIt bool `json:"-"`
	NeedsOthers  bool `json:"-"`
}

const programsPart = "the program"

// PlanAll works out a request for every host that is on this machine, and changes nothing. A removal leaves nothing
// of ours but the memory.
func (m Machine) PlanAll(req Request) (parts []Part, err error) {
	req.isForAll = true
	// keepers will go on starting the lasting copy after a removal.
	var keepers []string
	for _, status := range m.Survey() {
		otherProfile := req.Profile != "" && status.profile != "" && status.profile != req.Profile
		part := Part{Name: status.Name}
		if !otherProfile && (status.State != Missing || req.Remove) {
			part.Plan, part.Err = m.planHost(req.about(status))
			parts = append(parts, part)
		}
		if status.Program == m.lastingCopy() && len(part.Steps) == 0 {
			keepers = append(keepers, status.Name)
		}
	}
	if req.Remove {
		program := Part{Name: programsPart, Plan: m.planCopysRemoval(), NeedsOthers: true}
		if keepers != nil {
			program.Plan = Plan{Remarks: []string{"Its copy stays for " + strings.Join(keepers, " and ") + "."}}
		}
		parts = append(parts, program)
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

// about returns the request for one of all hosts.
func (req Request) about(status Status) Request {
	if req.Host = status.host; status.host != dshName || status.profile != "" {
		req.Profile = status.profile
	}
	return req
}

func (p Part) isEmpty() bool { return p.Err == nil && len(p.Steps) == 0 && len(p.Remarks) == 0 }
