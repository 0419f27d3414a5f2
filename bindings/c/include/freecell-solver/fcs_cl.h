/* freecell's stand-in for fc-solve's C library: setting up a handle with fc-solve's flags. */
#ifndef FREECELL_FCS_CL_H
#define FREECELL_FCS_CL_H

#include "fcs_user.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    FCS_CMD_LINE_OK = 0,
    FCS_CMD_LINE_UNRECOGNIZED_OPTION = 3,
    FCS_CMD_LINE_PARAM_WITH_NO_ARG = 4,
    FCS_CMD_LINE_ERROR_IN_ARG = 5
};

typedef int (*freecell_solver_user_cmd_line_known_commands_callback_t)(void *handle, int argc,
    freecell_solver_str_t argv[], int index, int *words_to_skip, int *result, void *context);

/* Takes the flags from argv[start] on, up to the first word that is wrong or is no flag, and returns one of the codes
 * above. *last_arg becomes the index of that word, or argc. *error_string becomes null, or a message that the caller
 * frees. After a wrong flag, every board is "unknown" until flags are given again.
 *
 * A client cannot add flags of its own: known_flags, callback and context are not used. */
int freecell_solver_user_cmd_line_parse_args(void *handle, int argc, freecell_solver_str_t argv[], int start,
    freecell_solver_str_t *known_flags, freecell_solver_user_cmd_line_known_commands_callback_t callback,
    void *context, char **error_string, int *last_arg);

/* The same. No flag reads a file here, so nesting and directory are not used. */
int freecell_solver_user_cmd_line_parse_args_with_file_nesting_count(void *handle, int argc,
    freecell_solver_str_t argv[], int start, freecell_solver_str_t *known_flags,
    freecell_solver_user_cmd_line_known_commands_callback_t callback, void *context, char **error_string,
    int *last_arg, int nesting, freecell_solver_str_t directory);

#ifdef __cplusplus
}
#endif
#endif
