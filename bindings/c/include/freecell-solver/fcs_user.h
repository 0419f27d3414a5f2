/* freecell's stand-in for fc-solve's C library: handles, rules, solving and moves.
 *
 * The names and numbers are fc-solve's, so a program that keeps to these functions builds against either library.
 * Any pointer may be null, and a string ends with a zero. A handle may pass from thread to thread, but only one
 * may use it at a time. Handles share nothing. */
#ifndef FREECELL_FCS_USER_H
#define FREECELL_FCS_USER_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef intptr_t fcs_int_limit_t;
typedef const char *freecell_solver_str_t;

/* Handles */

void *freecell_solver_user_alloc(void);
void freecell_solver_user_free(void *handle);
/* Forgets the board, its moves and its count of iterations. The rules and the limits stay. */
void freecell_solver_user_recycle(void *handle);

/* Rules
 *
 * They start as FreeCell's, and apply to the next board. Each function returns 0, or 1 if the value is not played
 * here. After a 1, every board is "unknown" until that rule is set again. */

enum { FCS_ES_FILLED_BY_ANY_CARD = 0, FCS_ES_FILLED_BY_KINGS_ONLY = 1, FCS_ES_FILLED_BY_NONE = 2 };
enum { FCS_SEQ_BUILT_BY_ALTERNATE_COLOR = 0, FCS_SEQ_BUILT_BY_SUIT = 1, FCS_SEQ_BUILT_BY_RANK = 2 };
enum { FCS_PRESET_CODE_OK = 0, FCS_PRESET_CODE_NOT_FOUND = 1 };

/* Sets all the rules to those of a game, such as "seahaven". */
int freecell_solver_user_apply_preset(void *handle, const char *name);
int freecell_solver_user_set_num_freecells(void *handle, int cells);
int freecell_solver_user_set_num_stacks(void *handle, int columns);
int freecell_solver_user_set_num_decks(void *handle, int decks);
int freecell_solver_user_set_sequence_move(void *handle, int unlimited);
int freecell_solver_user_set_empty_stacks_filled_by(void *handle, int fill);
int freecell_solver_user_set_sequences_are_built_by_type(void *handle, int build);
/* Does nothing, and returns 0. */
int freecell_solver_user_set_flares_plan(void *handle, const char *plan);

/* Limits
 *
 * They count all the iterations spent on a board, so to go on, raise the limit and resume. A negative one is none. */

void freecell_solver_user_limit_iterations(void *handle, int limit);
void freecell_solver_user_limit_iterations_long(void *handle, fcs_int_limit_t limit);
void freecell_solver_user_soft_limit_iterations_long(void *handle, fcs_int_limit_t limit);

/* Solving */

enum {
    /* The moves have been replayed to a win. */
    FCS_STATE_WAS_SOLVED = 0,
    /* A complete search has found no win. */
    FCS_STATE_IS_NOT_SOLVEABLE = 1,
    /* Unknown: the hard limit has been reached, or there is an error string. */
    FCS_STATE_SUSPEND_PROCESS = 5,
    /* These two are never returned. */
    FCS_STATE_INVALID_STATE = 8,
    FCS_STATE_NOT_BEGAN_YET = 9,
    /* The soft limit has been reached, and it is below the hard one. */
    FCS_STATE_SOFT_SUSPEND_PROCESS = 13
};

/* Forgets any earlier board, and searches up to the limit. Both return a state. */
int freecell_solver_user_solve_board(void *handle, const char *board);
int freecell_solver_user_resume_solution(void *handle);
/* Why resuming will never give a verdict: a bad board, a game that is not played, or a lack of memory. Otherwise it
 * is empty. The string belongs to the handle, and lasts until that solves, is recycled or is freed. */
const char *freecell_solver_user_get_last_error_string(void *handle);
/* The iterations so far, which never pass the limit. */
fcs_int_limit_t freecell_solver_user_get_num_times_long(void *handle);
/* The positions that have been looked at. */
fcs_int_limit_t freecell_solver_user_get_num_states_in_collection_long(void *handle);

/* Moves
 *
 * Columns and cells count from 0, and the foundations are hearts, clubs, diamonds and spades. Every move home is listed. */

enum {
    FCS_MOVE_TYPE_STACK_TO_STACK = 0,
    FCS_MOVE_TYPE_STACK_TO_FREECELL = 1,
    FCS_MOVE_TYPE_FREECELL_TO_STACK = 2,
    FCS_MOVE_TYPE_FREECELL_TO_FREECELL = 3,
    FCS_MOVE_TYPE_STACK_TO_FOUNDATION = 4,
    FCS_MOVE_TYPE_FREECELL_TO_FOUNDATION = 5,
    /* This is Simple Simon's, and is never given. */
    FCS_MOVE_TYPE_SEQ_TO_FOUNDATION = 11
};

typedef struct {
    unsigned char c[4];
} fcs_move_t;

#define fcs_move_get_type(move) ((move).c[0])
#define fcs_move_get_src_stack(move) ((move).c[1])
#define fcs_move_get_src_freecell(move) ((move).c[1])
#define fcs_move_get_dest_stack(move) ((move).c[2])
#define fcs_move_get_dest_freecell(move) ((move).c[2])
#define fcs_move_get_foundation(move) ((move).c[2])
#define fcs_move_get_num_cards_in_seq(move) ((move).c[3])

int freecell_solver_user_get_moves_left(void *handle);
/* Writes the next move of the solution and returns 0, or returns 1 if none is left. */
int freecell_solver_user_get_next_move(void *handle, fcs_move_t *move);

#ifdef __cplusplus
}
#endif
#endif
