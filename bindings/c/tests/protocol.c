/* Calls the library through its headers, as KPat does. Any failed assertion ends the program. */
#undef NDEBUG
#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "freecell-solver/fcs_cl.h"

/* KPat raises its limit by so many iterations at a time, up to the second number. */
enum { SLICE = 100, MOST_ITERATIONS = 200000 };

static const char DEAL_1[] = "JD KD 2S 4C 3S 6D 6S\n2D KC KS 5C TD 8S 9C\n9H 9S 9D TS 4S 8D 2H\n"
                             "JC 5S QD QH TH QS 6H\n5D AD JS 4H 8H 6C\n7H QC AS AC 2C 3D\n"
                             "7C KH AH 4D JH 8C\n5H 3H 3C 7S 7D TC\n";
static const char DEAL_11982[] = "AH 3D KD JC 6C JD KC\nAS 3H 6H 5D 2C 7D 8D\n4H QS 5S 5C TH 8H 2S\n"
                                 "AC QC 4D 8C QH 9C 3S\n2D 8S 9H 9D 6D 2H\n6S 7H JH TD TC QD\n"
                                 "TS AD 9S KH 4S 4C\nJS KS 3C 7C 7S 5H\n";
static const char ENDGAME[] = "Foundations: C-J D-K H-K S-K \nFreecells: - KC - - \n\n\nQC \n\n\n\n\n\n";

static int parse(void *handle, int count, const char *words[], int expected_last)
{
    char *message;
    int last;
    const int code = freecell_solver_user_cmd_line_parse_args(handle, count, words, 0, NULL, NULL, NULL, &message, &last);
    assert(last == expected_last);
    assert((message == NULL) == (code == FCS_CMD_LINE_OK));
    free(message);
    return code;
}

static void assert_unknown(void *handle, const char *board, const char *cause)
{
    assert(freecell_solver_user_solve_board(handle, board) == FCS_STATE_SUSPEND_PROCESS);
    assert(freecell_solver_user_resume_solution(handle) == FCS_STATE_SUSPEND_PROCESS);
    assert(strstr(freecell_solver_user_get_last_error_string(handle), cause));
    assert(freecell_solver_user_get_moves_left(handle) == 0);
}

static void assert_solved(void *handle)
{
    assert(freecell_solver_user_solve_board(handle, DEAL_1) == FCS_STATE_WAS_SOLVED);
    assert(!*freecell_solver_user_get_last_error_string(handle));
}

static void *resume(void *handle)
{
    return (void *)(intptr_t)freecell_solver_user_resume_solution(handle);
}

static int resume_on_a_new_thread(void *handle)
{
    pthread_t thread;
    void *state;
    assert(pthread_create(&thread, NULL, resume, handle) == 0 && pthread_join(thread, &state) == 0);
    return (int)(intptr_t)state;
}

static void moves_name_their_places_and_every_move_home_is_listed(void *handle)
{
    fcs_move_t move;
    assert(freecell_solver_user_solve_board(handle, ENDGAME) == FCS_STATE_WAS_SOLVED);
    assert(freecell_solver_user_get_moves_left(handle) == 2);
    assert(freecell_solver_user_get_next_move(handle, &move) == 0);
    assert(fcs_move_get_type(move) == FCS_MOVE_TYPE_STACK_TO_FOUNDATION);
    assert(fcs_move_get_src_stack(move) == 2 && fcs_move_get_foundation(move) == 1);
    assert(freecell_solver_user_get_next_move(handle, &move) == 0);
    assert(fcs_move_get_type(move) == FCS_MOVE_TYPE_FREECELL_TO_FOUNDATION && fcs_move_get_src_freecell(move) == 1);
    assert(freecell_solver_user_get_next_move(handle, &move) == 1);
}

static void slices_on_changing_threads_do_the_work_of_one_call(void *handle)
{
    assert(freecell_solver_user_solve_board(handle, DEAL_11982) == FCS_STATE_IS_NOT_SOLVEABLE);
    const fcs_int_limit_t unbroken = freecell_solver_user_get_num_states_in_collection_long(handle);

    int limit = 1;
    freecell_solver_user_limit_iterations(handle, limit);
    int state = freecell_solver_user_solve_board(handle, DEAL_11982);
    while (state == FCS_STATE_SUSPEND_PROCESS && limit < MOST_ITERATIONS) {
        assert(freecell_solver_user_get_num_times_long(handle) == limit);
        freecell_solver_user_limit_iterations(handle, ++limit);
        state = resume_on_a_new_thread(handle);
    }
    assert(state == FCS_STATE_IS_NOT_SOLVEABLE && limit > 2);
    assert(freecell_solver_user_get_num_states_in_collection_long(handle) == unbroken);
}

static void the_soft_limit_has_its_own_code_only_below_the_hard_one(void *handle)
{
    freecell_solver_user_limit_iterations_long(handle, 2);
    freecell_solver_user_soft_limit_iterations_long(handle, 1);
    assert(freecell_solver_user_solve_board(handle, DEAL_11982) == FCS_STATE_SOFT_SUSPEND_PROCESS);
    freecell_solver_user_soft_limit_iterations_long(handle, 2);
    assert(freecell_solver_user_resume_solution(handle) == FCS_STATE_SUSPEND_PROCESS);

    freecell_solver_user_limit_iterations_long(handle, -1);
    assert_unknown(handle, "no board", "");
    freecell_solver_user_soft_limit_iterations_long(handle, -1);
    assert(freecell_solver_user_solve_board(handle, DEAL_11982) == FCS_STATE_IS_NOT_SOLVEABLE);
}

static void recycling_forgets_the_board_and_keeps_the_rules(void *handle)
{
    assert(freecell_solver_user_set_num_freecells(handle, 5) == 0);
    assert_solved(handle);
    freecell_solver_user_recycle(handle);
    assert(freecell_solver_user_get_moves_left(handle) == 0 && freecell_solver_user_get_num_times_long(handle) == 0);
    assert(freecell_solver_user_resume_solution(handle) == FCS_STATE_SUSPEND_PROCESS);
    assert(freecell_solver_user_solve_board(handle, DEAL_11982) == FCS_STATE_WAS_SOLVED);
}

static void a_bad_board_is_unknown(void *handle)
{
    freecell_solver_user_limit_iterations(handle, SLICE);
    assert_unknown(handle, "Foundations: C-J D-K H-K S-K\nKC QC KC\n:\n:\n:\n:\n:\n:\n:\n", "KC");
    assert_unknown(handle, "Foundations: C-J D-K H-K S-K\nKC QC\n", "columns");
    assert_unknown(handle, "\xff\xfe", "");
    assert_unknown(handle, NULL, "");
    assert(freecell_solver_user_get_num_times_long(handle) == SLICE);
    assert_solved(handle);
}

static void a_game_that_is_not_played_is_unknown_until_it_is_replaced(void *handle)
{
    assert(freecell_solver_user_apply_preset(handle, "simple_simon") == FCS_PRESET_CODE_NOT_FOUND);
    assert_unknown(handle, DEAL_1, "simple_simon");
    assert(freecell_solver_user_apply_preset(handle, "freecell") == FCS_PRESET_CODE_OK);
    assert_solved(handle);

    const struct {
        int (*set)(void *, int);
        int wrong, right;
    } rules[] = {
        {freecell_solver_user_set_num_decks, 2, 1},
        {freecell_solver_user_set_num_stacks, 18, 8},
        {freecell_solver_user_set_num_freecells, 11, 4},
        {freecell_solver_user_set_num_freecells, -1, 4},
        {freecell_solver_user_set_empty_stacks_filled_by, 3, FCS_ES_FILLED_BY_ANY_CARD},
        {freecell_solver_user_set_sequences_are_built_by_type, -1, FCS_SEQ_BUILT_BY_ALTERNATE_COLOR},
    };
    for (size_t rule = 0; rule < sizeof rules / sizeof *rules; rule++) {
        assert(rules[rule].set(handle, rules[rule].wrong) == 1);
        assert_unknown(handle, DEAL_1, " ");
        assert(rules[rule].set(handle, rules[rule].right) == 0);
        assert_solved(handle);
    }
}

static void a_wrong_flag_leaves_every_board_unknown_until_flags_are_given_again(void *handle)
{
    const char *unknown[] = {"-opt", "--sideways", "--freecells-num", "5"};
    assert(parse(handle, 4, unknown, 1) == FCS_CMD_LINE_UNRECOGNIZED_OPTION);
    assert_unknown(handle, DEAL_11982, "--sideways");
    assert(parse(handle, 1, (const char *[]){"--max-iters"}, 0) == FCS_CMD_LINE_PARAM_WITH_NO_ARG);
    assert(parse(handle, 2, (const char *[]){"--max-iters", "many"}, 0) == FCS_CMD_LINE_ERROR_IN_ARG);
    assert_unknown(handle, DEAL_1, "many");

    assert(parse(handle, 3, (const char *[]){"-m", "--freecells-num=5", "board.txt"}, 2) == FCS_CMD_LINE_UNRECOGNIZED_OPTION);
    assert(freecell_solver_user_solve_board(handle, DEAL_11982) == FCS_STATE_WAS_SOLVED);
    assert(parse(handle, 1, (const char *[]){"--reset"}, 1) == FCS_CMD_LINE_OK);
    assert(freecell_solver_user_solve_board(handle, DEAL_11982) == FCS_STATE_IS_NOT_SOLVEABLE);
}

static void null_pointers_do_no_harm(void *handle)
{
    assert(freecell_solver_user_solve_board(NULL, DEAL_1) == FCS_STATE_SUSPEND_PROCESS);
    assert(freecell_solver_user_get_next_move(NULL, NULL) == 1);
    assert(freecell_solver_user_cmd_line_parse_args(handle, 3, NULL, 0, NULL, NULL, NULL, NULL, NULL) == 0);
    freecell_solver_user_free(NULL);
}

int main(void)
{
    void (*const tests[])(void *) = {
        moves_name_their_places_and_every_move_home_is_listed,
        slices_on_changing_threads_do_the_work_of_one_call,
        the_soft_limit_has_its_own_code_only_below_the_hard_one,
        recycling_forgets_the_board_and_keeps_the_rules,
        a_bad_board_is_unknown,
        a_game_that_is_not_played_is_unknown_until_it_is_replaced,
        a_wrong_flag_leaves_every_board_unknown_until_flags_are_given_again,
        null_pointers_do_no_harm,
    };
    const size_t count = sizeof tests / sizeof *tests;
    for (size_t test = 0; test < count; test++) {
        void *handle = freecell_solver_user_alloc();
        tests[test](handle);
        freecell_solver_user_free(handle);
    }
    printf("%zu tests of the protocol passed\n", count);
}
