// repl-host SOCKET: runs the entries of `apus repl`, keeping their values between them.
//
// Each message on the socket is the path of a shared object. The host loads it, calls its `apus_resume`,
// and answers with one byte: whether it finished. First it forks a checkpoint, which takes over if the
// entry traps or is interrupted, so that such an entry leaves no trace in memory.

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace {

void dismissCheckpoint(int lifeline) { send(lifeline, "", 1, MSG_NOSIGNAL); }

bool runEntry(const char* path) {
  void* entry = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
  if (!entry) return fprintf(stderr, "apus: error: %s\n", dlerror()), false;
  signal(SIGINT, SIG_DFL);
  reinterpret_cast<void (*)()>(dlsym(entry, "apus_resume"))();
  signal(SIGINT, SIG_IGN);
  fflush(nullptr);
  return true;
}

/// Returns in the process that ran the entry, or else in the checkpoint.
bool runBehindCheckpoint(const char* path, int& lifeline) {
  int ends[2];
  pid_t checkpoint = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 ? fork() : -1;
  if (checkpoint < 0) return perror("apus: error: cannot run the entry"), false;
  close(ends[checkpoint == 0]);
  lifeline = ends[checkpoint != 0];

  bool finished = false;
  if (checkpoint == 0) {
    if (char byte = 0; read(lifeline, &byte, 1) == 1) _exit(0);
  } else {
    finished = runEntry(path);
    dismissCheckpoint(lifeline);
    waitpid(checkpoint, nullptr, 0);
  }
  close(lifeline);
  lifeline = -1;
  return finished;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  int channel = atoi(argv[1]), lifeline = -1;
  fcntl(channel, F_SETFD, FD_CLOEXEC);
  signal(SIGINT, SIG_IGN);
  // An entry that calls `exit` ends the session.
  on_exit([](int, void* end) { dismissCheckpoint(*static_cast<int*>(end)); }, &lifeline);

  char path[PATH_MAX + 1];
  for (ssize_t size = 0; (size = recv(channel, path, PATH_MAX, 0)) > 0;) {
    path[size] = 0;
    bool finished = runBehindCheckpoint(path, lifeline);
    send(channel, &finished, 1, MSG_NOSIGNAL);
  }
  exit(0);
}
