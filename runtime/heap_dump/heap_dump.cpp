// The order of a dump is the one that readers expect:
//
//   strings | a record for each class | frames and stack traces | segments: classes, roots, objects | end

#include "runtime/heap_dump/heap_dump.h"

#include <functional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "runtime/backtrace.h"
#include "runtime/heap_dump/object_writer.h"
#include "runtime/objects.h"
#include "runtime/thread_list.h"

namespace tenure::runtime {
namespace {

class RootReader final : public gc::RootVisitor {
 public:
  explicit RootReader(std::function<void(Object*)> read) : read_(std::move(read)) {}
  void visit(Object*& root) override {
    if (root != nullptr) read_(root);
  }

 private:
  std::function<void(Object*)> read_;
};

class HeapDump {
 public:
  explicit HeapDump(HprofFile& file) : file_(file), objects_(file) {}

  void write() {
    find_global_roots();
    find_threads();
    declare_names();
    for (const Class* cls : classes_) write_class_record(*cls);
    write_trace(ObjectWriter::kNoTrace, 0, {});
    for (const DumpedThread& thread : threads_) write_trace(thread.trace_serial(), thread.serial, thread.frames);

    for (const Class* cls : classes_) objects_.write_class(*cls);
    for (const DumpedThread& thread : threads_) write_roots_of(thread);
    for (const Class* cls : classes_) write_root(Entry::kClassRoot, cls->mirror(), {});
    for (Object* root : other_roots_) write_root(Entry::kOtherRoot, root, {});
    objects_.write_reached_objects();
  }

 private:
  using Record = HprofFile::Record;
  using Entry = HprofFile::Entry;
  static constexpr size_t kId = HprofFile::kIdBytes;

  struct DumpedThread {
    JavaThread* thread;
    uint32_t serial;
    std::vector<Frame> frames;

    uint32_t trace_serial() const { return ObjectWriter::kNoTrace + serial; }
  };

  // Classes are never unloaded, so every mirror is in the table.
  void find_global_roots() {
    std::vector<gc::AnySlot*> slots;  // The barrier may wait for a collector thread that wants the table's lock.
    vm.heap->strong_roots().for_each(gc::RootTable::Scope::kAll, [&](gc::AnySlot* slot) { slots.push_back(slot); });
    for (gc::AnySlot* slot : slots) {
      Object* root = load_root(slot);
      const Class* cls = ObjectWriter::described_class(root);
      if (cls == nullptr) {
        other_roots_.push_back(root);
      } else if (class_serials_.emplace(cls, classes_.size() + 1).second) {
        classes_.push_back(cls);
      }
    }
  }

  void find_threads() {
    for_each_live_thread([&](const LiveThread& live) {
      DumpedThread& dumped =
          threads_.emplace_back(DumpedThread{live.thread, static_cast<uint32_t>(threads_.size() + 1), {}});
      live.thread->stack().walk([&](Frame frame) {
        dumped.frames.push_back(frame);
        return true;
      });
    });
  }

  static std::string_view source_file_of(const Method& method) {
    const std::string_view name = method.owner->file()->source_file;
    return name.empty() ? "Unknown Source" : name;
  }

  void declare_names() {
    for (const Class* cls : classes_) objects_.declare_names_of(*cls);
    for (const DumpedThread& thread : threads_) {
      for (const Frame& frame : thread.frames) {
        const Method& method = *frame.method;
        for (const auto name : {method.name, method.descriptor, source_file_of(method)}) objects_.declare_name(name);
      }
    }
  }

  void write_class_record(const Class& cls) {
    file_.begin(Record::kLoadClass, 2 * kId + 4 + 4);
    file_.put_u4(class_serials_.at(&cls));
    objects_.put_reference(cls.mirror());
    file_.put_u4(ObjectWriter::kNoTrace);
    objects_.put_name(cls.name());
  }

  void write_trace(uint32_t serial, uint32_t thread_serial, std::span<const Frame> frames) {
    constexpr int kNativeLine = -3;
    const uint64_t first_id = next_frame_id_;
    for (const Frame& frame : frames) {
      const Method& method = *frame.method;
      file_.begin(Record::kFrame, 4 * kId + 4 + 4);
      file_.put_id(next_frame_id_++);
      for (const auto name : {method.name, method.descriptor, source_file_of(method)}) objects_.put_name(name);
      file_.put_u4(class_serials_.at(method.owner));
      file_.put_u4(method.is_native() ? kNativeLine : line_number(frame));
    }
    file_.begin(Record::kTrace, 4 + 4 + 4 + frames.size() * kId);
    file_.put_u4(serial);
    file_.put_u4(thread_serial);
    file_.put_u4(frames.size());
    for (uint64_t id = first_id; id < next_frame_id_; ++id) file_.put_id(id);
  }

  void write_roots_of(const DumpedThread& dumped) {
    uint32_t depth = 0;
    JavaThread& thread = *dumped.thread;
    write_root(Entry::kThreadRoot, thread.shared_object(), {dumped.serial, dumped.trace_serial()});
    RootReader in_frames([&](Object* root) { write_root(Entry::kFrameRoot, root, {dumped.serial, depth}); });
    thread.stack().visit_roots_by_frame(in_frames, [&](uint32_t next) { depth = next; });
    RootReader in_handles([&](Object* root) { write_root(Entry::kNativeStackRoot, root, {dumped.serial}); });
    thread.handles().visit_roots(in_handles);
  }

  void write_root(Entry kind, Object* root, std::initializer_list<uint32_t> numbers) {
    file_.begin(kind, kId + numbers.size() * 4);
    objects_.put_reference(root);
    for (const uint32_t number : numbers) file_.put_u4(number);
  }

  HprofFile& file_;
  ObjectWriter objects_;
  std::vector<const Class*> classes_;
  std::unordered_map<const Class*, size_t> class_serials_;
  std::vector<Object*> other_roots_;
  std::vector<DumpedThread> threads_;
  uint64_t next_frame_id_ = 1;
};

}  // namespace

uint64_t dump_heap(JavaThread& self, const std::string& path) {
  HprofFile file(path);
  uint64_t bytes = 0;
  vm.heap->with_world_stopped(self, "HeapDumper", [&] {
    HeapDump(file).write();
    bytes = file.finish();
  });
  return bytes;
}

}  // namespace tenure::runtime
