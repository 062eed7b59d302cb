//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Go's assembler lacks these instructions. The operands are register numbers, the destination
// last; a name's suffix is the size of the sources' lanes, and a 2 takes their upper half.
#define OP3(code, m, n, d) WORD $((code) | (m)<<16 | (n)<<5 | (d))
#define SMAX_H(m, n, d)    OP3(0x4e606400, m, n, d)
#define SMIN_H(m, n, d)    OP3(0x4e606c00, m, n, d)
#define MUL_H(m, n, d)     OP3(0x4e609c00, m, n, d)
#define SMLAL_H(m, n, d)   OP3(0x0e608000, m, n, d)
#define SMLAL2_H(m, n, d)  OP3(0x4e608000, m, n, d)
#define SMULL_B(m, n, d)   OP3(0x0e20c000, m, n, d)
#define SMULL2_B(m, n, d)  OP3(0x4e20c000, m, n, d)
#define UMULL_B(m, n, d)   OP3(0x2e20c000, m, n, d)
#define SADALP_H(n, d)     OP3(0x4e606800, 0, n, d)
#define SQXTUN_H(n, d)     OP3(0x2e212800, 0, n, d)
#define URSHR_H(by, n, d)  OP3(0x6f002400, 32-(by), n, d)

#define LOAD_ROW \
	MOVWU.P 4(R8), R9; \
	ADD     R9<<1, R2, R9; \
	VLD1.P  64(R9), [V16.H8, V17.H8, V18.H8, V19.H8]; \
	VLD1    (R9), [V20.H8, V21.H8, V22.H8, V23.H8]

#define APPLY_ROW(op) \
	op V16.H8, V0.H8, V0.H8; \
	op V17.H8, V1.H8, V1.H8; \
	op V18.H8, V2.H8, V2.H8; \
	op V19.H8, V3.H8, V3.H8; \
	op V20.H8, V4.H8, V4.H8; \
	op V21.H8, V5.H8, V5.H8; \
	op V22.H8, V6.H8, V6.H8; \
	op V23.H8, V7.H8, V7.H8

// func changeNEON(dst, src, table *int16, rows *uint32, added, count, n int)
// It keeps 64 values in registers while all the rows pass.
TEXT ·changeNEON(SB), NOSPLIT, $0-56
	MOVD dst+0(FP), R0
	MOVD src+8(FP), R1
	MOVD table+16(FP), R2
	MOVD rows+24(FP), R3
	MOVD added+32(FP), R4
	MOVD count+40(FP), R5
	MOVD n+48(FP), R6
	ADD  R4<<2, R3, R4
	ADD  R5<<2, R3, R5

tile:
	VLD1.P 64(R1), [V0.H8, V1.H8, V2.H8, V3.H8]
	VLD1.P 64(R1), [V4.H8, V5.H8, V6.H8, V7.H8]
	MOVD   R3, R8

add:
	CMP R4, R8
	BEQ subtract
	LOAD_ROW
	APPLY_ROW(VADD)
	B   add

subtract:
	CMP R5, R8
	BEQ store
	LOAD_ROW
	APPLY_ROW(VSUB)
	B   subtract

store:
	VST1.P [V0.H8, V1.H8, V2.H8, V3.H8], 64(R0)
	VST1.P [V4.H8, V5.H8, V6.H8, V7.H8], 64(R0)
	ADD    $128, R2
	SUB    $64, R6
	CBNZ   R6, tile
	RET

#define SCRELU(x, w, low, high) \
	SMAX_H(30, x, x); \
	SMIN_H(31, x, x); \
	MUL_H(x, w, w); \
	SMLAL_H(x, w, low); \
	SMLAL2_H(x, w, high)

// func screluNEON(accumulator, weights *int16, n int) int32
TEXT ·screluNEON(SB), NOSPLIT, $0-28
	MOVD  accumulator+0(FP), R0
	MOVD  weights+8(FP), R1
	MOVD  n+16(FP), R2
	MOVD  $const_HiddenOne, R3
	VDUP  R3, V31.H8
	VMOVI $0, V30.B16
	VMOVI $0, V0.B16
	VMOVI $0, V1.B16
	VMOVI $0, V2.B16
	VMOVI $0, V3.B16

next:
	VLD1.P 64(R0), [V16.H8, V17.H8, V18.H8, V19.H8]
	VLD1.P 64(R1), [V20.H8, V21.H8, V22.H8, V23.H8]
	SCRELU(16, 20, 0, 1)
	SCRELU(17, 21, 2, 3)
	SCRELU(18, 22, 0, 1)
	SCRELU(19, 23, 2, 3)
	SUB    $32, R2
	CBNZ   R2, next
	VADD   V1.S4, V0.S4, V0.S4
	VADD   V3.S4, V2.S4, V2.S4
	VADD   V2.S4, V0.S4, V0.S4
	VADDV  V0.S4, V0
	VMOV   V0.S[0], R0
	MOVW   R0, ret+24(FP)
	RET

// Four neurons take the four inputs in V6. An input is at most 127, so two products fit in 16 bits.
#define NEURONS(weights, sums) \
	SMULL_B(6, weights, 24); \
	SMULL2_B(6, weights, 25); \
	VADDP V25.H8, V24.H8, V24.H8; \
	SADALP_H(24, sums)

#define INPUTS(lane) \
	VDUP   lane, V6.S4; \
	VLD1.P 64(R2), [V16.B16, V17.B16, V18.B16, V19.B16]; \
	NEURONS(16, 0); \
	NEURONS(17, 1); \
	NEURONS(18, 2); \
	NEURONS(19, 3)

// func firstLayerNEON(sums *[L1Size]int32, accumulator *int16, weights *int8, half int)
TEXT ·firstLayerNEON(SB), NOSPLIT, $0-32
	MOVD sums+0(FP), R0
	MOVD accumulator+8(FP), R1
	MOVD weights+16(FP), R2
	MOVD half+24(FP), R3
	ADD  R3<<1, R1, R4
	VLD1 (R0), [V0.S4, V1.S4, V2.S4, V3.S4]

next:
	VLD1.P 16(R1), [V4.H8]
	VLD1.P 16(R4), [V5.H8]
	SQXTUN_H(4, 4)
	SQXTUN_H(5, 5)
	UMULL_B(5, 4, 4)
	URSHR_H(9, 4, 4)
	SQXTUN_H(4, 4)
	INPUTS(V4.S[0])
	INPUTS(V4.S[1])
	SUB    $8, R3
	CBNZ   R3, next
	VST1   [V0.S4, V1.S4, V2.S4, V3.S4], (R0)
	RET

// Eight neurons take an activation in V30 and its square in V31.
#define PAIRS(low, high) \
	VLD2.P 32(R2), [V16.H8, V17.H8]; \
	SMLAL_H(30, 16, low); \
	SMLAL2_H(30, 16, high); \
	SMLAL_H(31, 17, low); \
	SMLAL2_H(31, 17, high)

// func secondLayerNEON(sums *[L2Size]int32, l1 *[L1Size]int32, weights *[L1Size][L2Size][2]int16)
TEXT ·secondLayerNEON(SB), NOSPLIT, $0-24
	MOVD sums+0(FP), R0
	MOVD l1+8(FP), R1
	MOVD weights+16(FP), R2
	ADD  $64, R0, R3
	VLD1 (R0), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1 (R3), [V4.S4, V5.S4, V6.S4, V7.S4]
	MOVD $const_L1Size, R4
	MOVD $const_DenseOne, R5

next:
	MOVW.P 4(R1), R6
	BIC    R6->63, R6, R6
	CMP    R5, R6
	CSEL   GT, R5, R6, R6
	VDUP   R6, V30.H8
	MUL    R6, R6
	LSR    $const_denseShift, R6
	VDUP   R6, V31.H8
	PAIRS(0, 1)
	PAIRS(2, 3)
	PAIRS(4, 5)
	PAIRS(6, 7)
	SUB    $1, R4
	CBNZ   R4, next
	VST1   [V0.S4, V1.S4, V2.S4, V3.S4], (R0)
	VST1   [V4.S4, V5.S4, V6.S4, V7.S4], (R3)
	RET
