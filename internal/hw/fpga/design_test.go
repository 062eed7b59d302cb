package fpga

import "testing"

func TestABoardIsGivenTheStrongestConfigurationThatFits(t *testing.T) {
	for _, c := range []struct{ chip, asked, board, want string }{
		{"gatemaster", "", "ulx3s", "quad-sdram"},
		{"gatemaster", "", "ecpix5", "dual"}, // no SDR SDRAM
		{"gatemaster", "single", "ulx3s", "single"},
		{"belle", "", "ulx3s", "full"},
		{"belle", "", "hx8k", "small"},
	} {
		board, err := FindBoard(c.board)
		if err != nil {
			t.Fatal(err)
		}
		d, err := NewDesign(c.chip, c.asked, &board)
		if err != nil {
			t.Fatal(err)
		}
		if err := board.Check(d); d.Config != c.want || err != nil {
			t.Errorf("%+v: got %s, %v", c, d.Config, err)
		}
	}
}
