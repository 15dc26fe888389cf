# shellcheck shell=bash
# Sourced by the scripts that build, after they have installed their packages.

# Debian's JDK 17, even where a newer one is the default.
for jdk in /usr/lib/jvm/java-17-openjdk-*; do
  if [[ -x $jdk/bin/javac ]]; then
    export JAVA_HOME=$jdk PATH=$jdk/bin:$PATH
  fi
done

# A build folder that exists already keeps its generator.
export CMAKE_GENERATOR=Ninja
CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
CTEST_PARALLEL_LEVEL=${CTEST_PARALLEL_LEVEL:-$(nproc)}
export CMAKE_BUILD_PARALLEL_LEVEL CTEST_PARALLEL_LEVEL
