// java.lang.Class: the members and the attributes that a class declares.

#include <vector>

#include "runtime/jdk/builtin.h"
#include "runtime/jdk/known_reflect.h"
#include "runtime/jdk/reflection.h"
#include "runtime/loading.h"
#include "runtime/strings.h"

namespace tenure::runtime::jdk {
namespace {

template <class T, class Filter>
Object* reflect_declared(JavaThread& thread, const KnownClass& kind, std::span<T> members, bool public_only,
                         Filter is_wanted) {
  std::vector<T*> chosen;
  for (T& member : members) {
    if (is_wanted(member) && (!public_only || member.is_public())) chosen.push_back(&member);
  }
  return map_to_array(thread, kind.loaded(thread), chosen, [&](T* member) { return reflect(thread, *member); });
}

// Looking at a class's members verifies it, as on HotSpot.
Class& linked_for_reflection(JavaThread& thread, Class& cls) {
  if (cls.file() != nullptr) link(thread, cls);
  return cls;
}

Object* class_declared_fields(JavaThread& thread, Class& self, bool public_only) {
  return reflect_declared(thread, kReflectedField.cls, linked_for_reflection(thread, self).fields(), public_only,
                          [](const Field& field) { return field.info != nullptr; });
}

Object* class_declared_methods(JavaThread& thread, Class& self, bool public_only) {
  return reflect_declared(thread, kReflectedMethod.cls, linked_for_reflection(thread, self).methods(), public_only,
                          [](const Method& method) { return method.name[0] != '<'; });
}

Object* class_declared_constructors(JavaThread& thread, Class& self, bool public_only) {
  return reflect_declared(thread, kReflectedConstructor.cls, linked_for_reflection(thread, self).methods(), public_only,
                          [](const Method& method) { return method.name == "<init>"; });
}

Object* reflect_record_component(JavaThread& thread, Class& record, const classfile::Member& component) {
  const Handle object = thread.keep(new_instance(thread, kRecordComponent.initialized(thread)));
  const classfile::Bytes table = component.attributes;
  kRecordComponentOwner.set(object, record.mirror());
  kRecordComponentName.set(object, intern(thread, component.name));
  kRecordComponentType.set(object, load_type(thread, record.loader(), component.descriptor).mirror());
  if (Method* accessor = record.declared_method(component.name, std::string("()").append(component.descriptor))) {
    kRecordComponentAccessor.set(object, reflect(thread, *accessor));
  }
  kRecordComponentSignature.set(object, generic_signature(thread, record, table));
  kRecordComponentAnnotations.set(object, attribute_bytes(thread, record, table, kAnnotationsAttribute));
  kRecordComponentTypeAnnotations.set(object, attribute_bytes(thread, record, table, kTypeAnnotationsAttribute));
  return object.get();
}

Object* class_record_components(JavaThread& thread, Class& self) {
  if (self.file() == nullptr) return nullptr;
  const auto& components = self.file()->record_components;
  if (!components) return nullptr;
  return map_to_array(thread, kRecordComponent.loaded(thread), *components, [&](const classfile::Member& component) {
    return reflect_record_component(thread, self, component);
  });
}

Object* class_generic_signature(JavaThread& thread, Class& self) {
  return self.file() != nullptr ? generic_signature(thread, self, self.file()->attributes) : nullptr;
}

template <const std::string_view& kName>
Object* class_attribute(JavaThread& thread, Class& self) {
  return self.file() != nullptr ? attribute_bytes(thread, self, self.file()->attributes, kName) : nullptr;
}

Object* class_constant_pool(JavaThread& thread, Class& self) {
  if (self.file() == nullptr) return nullptr;
  Object* pool = new_instance(thread, kReflectedPool.initialized(thread));
  kReflectedPoolOwner.set(pool, self.mirror());
  return pool;
}

const Builtins kClassMemberBuiltins("java/lang/Class",
                                    {
                                        builtin<class_declared_fields>("getDeclaredFields0"),
                                        builtin<class_declared_methods>("getDeclaredMethods0"),
                                        builtin<class_declared_constructors>("getDeclaredConstructors0"),
                                        builtin<class_record_components>("getRecordComponents0"),
                                        builtin<class_generic_signature>("getGenericSignature0"),
                                        builtin<class_attribute<kAnnotationsAttribute>>("getRawAnnotations"),
                                        builtin<class_attribute<kTypeAnnotationsAttribute>>("getRawTypeAnnotations"),
                                        builtin<class_constant_pool>("getConstantPool"),
                                    });

}  // namespace
}  // namespace tenure::runtime::jdk
