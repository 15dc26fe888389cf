#include "runtime/jdk/special_classes.h"

#include "runtime/jdk/known_lang.h"

namespace tenure::runtime::jdk {

std::span<const InjectedField> injected_fields(std::string_view class_name) {
  static constexpr InjectedField kOfClass[] = {
      {"vm_class", "J"}, {"vm_protection_domain", "Ljava/lang/Object;"}, {"vm_signers", "Ljava/lang/Object;"}};
  static constexpr InjectedField kOfClassLoader[] = {{"vm_loader", "J"}};
  static constexpr InjectedField kOfModule[] = {{"vm_module", "J"}};
  static constexpr InjectedField kOfMemberName[] = {{"vm_target", "J"}};

  if (class_name == kClass.name()) return kOfClass;
  if (class_name == kClassLoader.name()) return kOfClassLoader;
  if (class_name == kModule.name()) return kOfModule;
  if (class_name == "java/lang/invoke/MemberName") return kOfMemberName;
  return {};
}

gc::Strength declared_strength(std::string_view class_name) {
  if (class_name == kSoftReference.name()) return gc::Strength::kSoft;
  if (class_name == kWeakReference.name()) return gc::Strength::kWeak;
  if (class_name == kFinalReference.name()) return gc::Strength::kFinal;
  if (class_name == kPhantomReference.name()) return gc::Strength::kPhantom;
  return gc::Strength::kStrong;
}

void apply_method_annotations(Class& cls) {
  const classfile::ClassFile& file = *cls.file();
  const auto mark = [&](std::string_view annotation, bool Method::*flag) {
    // Few classes mention the annotation at all, and the pool is quicker to search than every method's attributes.
    bool is_mentioned = false;
    for (size_t i = 1; i < file.pool.size() && !is_mentioned; ++i) {
      is_mentioned = file.pool.tag(i) == classfile::Tag::kUtf8 && file.pool.utf8(i) == annotation;
    }
    if (!is_mentioned) return;
    for (Method& method : cls.methods()) {
      if (file.has_annotation(method.info->attributes, annotation)) method.*flag = true;
    }
  };
  mark("Ljdk/internal/vm/annotation/Hidden;", &Method::hidden);
  mark("Ljdk/internal/reflect/CallerSensitive;", &Method::caller_sensitive);
}

}  // namespace tenure::runtime::jdk
