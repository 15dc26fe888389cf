// The native half of NativeTour.java.
#include <jni.h>

#include <array>
#include <string>
#include <thread>

namespace {

JavaVM* java_vm = nullptr;

void collect(JNIEnv* env) {
  jclass system = env->FindClass("java/lang/System");
  env->CallStaticVoidMethod(system, env->GetStaticMethodID(system, "gc", "()V"));
}

jint doubled(JNIEnv* /*env*/, jclass /*cls*/, jint x) { return 2 * x; }

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier): JNI chooses these names.
extern "C" {

jint JNI_OnLoad(JavaVM* vm, void* /*reserved*/) {
  java_vm = vm;
  JNIEnv* env = nullptr;
  vm->GetEnv(reinterpret_cast<void**>(&env), JNI_VERSION_1_8);
  std::string name = "registered", descriptor = "(I)I";
  const JNINativeMethod method{name.data(), descriptor.data(), reinterpret_cast<void*>(doubled)};
  env->RegisterNatives(env->FindClass("NativeTour"), &method, 1);
  return JNI_VERSION_1_8;
}

jobject Java_NativeTour_relay(JNIEnv* env, jclass cls, jboolean z, jbyte b, jchar c, jshort s, jint i, jlong j,
                              jfloat f, jdouble d, jobject o) {
  jmethodID show = env->GetStaticMethodID(cls, "show", "(ZBCSIJFDLjava/lang/Object;)Ljava/lang/String;");
  jobject first = env->CallStaticObjectMethod(cls, show, z, b, c, s, i, j, f, d, o);
  const std::array<jvalue, 9> values{
      {{.z = z}, {.b = b}, {.c = c}, {.s = s}, {.i = i}, {.j = j}, {.f = f}, {.d = d}, {.l = first}}};
  return env->CallStaticObjectMethodA(cls, show, values.data());
}

jbyte Java_NativeTour_over_1loaded___3I(JNIEnv* env, jclass /*cls*/, jintArray numbers) {
  return static_cast<jbyte>(env->GetArrayLength(numbers));
}

jfloat Java_NativeTour_over_1loaded__Ljava_lang_String_2(JNIEnv* env, jclass /*cls*/, jstring text) {
  return static_cast<jfloat>(env->GetStringUTFLength(text)) / 4;
}

jobjectArray Java_NativeTour_callBothWays(JNIEnv* env, jobject self) {
  jclass parent = env->GetSuperclass(env->GetObjectClass(self));
  jmethodID who = env->FromReflectedMethod(
      env->ToReflectedMethod(parent, env->GetMethodID(parent, "who", "()Ljava/lang/String;"), JNI_FALSE));
  jobject made = env->NewObject(parent, env->GetMethodID(parent, "<init>", "()V"));
  jobjectArray answers = env->NewObjectArray(3, env->FindClass("java/lang/String"), env->CallObjectMethod(self, who));
  env->SetObjectArrayElement(answers, 1, env->CallNonvirtualObjectMethod(self, parent, who));
  env->SetObjectArrayElement(answers, 2, env->CallObjectMethod(made, who));
  return answers;
}

void Java_NativeTour_changeFields(JNIEnv* env, jobject self) {
  jclass cls = env->GetObjectClass(self);
  jfieldID total = env->GetStaticFieldID(cls, "total", "J");
  jfieldID share = env->GetFieldID(cls, "share", "D");
  env->MonitorEnter(self);
  collect(env);
  env->SetStaticLongField(cls, total, env->GetStaticLongField(cls, total) + 1);
  env->SetDoubleField(self, share, env->GetDoubleField(self, share) / 2);
  env->SetObjectField(self, env->GetFieldID(cls, "label", "Ljava/lang/String;"), env->NewStringUTF("new"));
  env->MonitorExit(self);
}

void Java_NativeTour_changeArray(JNIEnv* env, jclass /*cls*/, jintArray numbers) {
  jint* copy = env->GetIntArrayElements(numbers, nullptr);
  collect(env);
  copy[0] = 10;
  env->ReleaseIntArrayElements(numbers, copy, 0);
  auto* direct = static_cast<jint*>(env->GetPrimitiveArrayCritical(numbers, nullptr));
  direct[1] = 20;
  env->ReleasePrimitiveArrayCritical(numbers, direct, 0);
  std::array<jint, 2> region{};
  env->GetIntArrayRegion(numbers, 0, 2, region.data());
  env->SetIntArrayRegion(numbers, 2, 2, region.data());
}

jstring Java_NativeTour_middle(JNIEnv* env, jclass /*cls*/, jstring text) {
  const jchar* chars = env->GetStringChars(text, nullptr);
  jstring inner = env->NewString(chars + 1, env->GetStringLength(text) - 1);
  env->ReleaseStringChars(text, chars);
  std::array<char, 32> utf{};
  env->GetStringUTFRegion(inner, 0, env->GetStringLength(inner) - 1, utf.data());
  return env->NewStringUTF(utf.data());
}

// One bit for each object that outlives a collection: held globally, locally, by a deleted local, by a popped frame.
jint Java_NativeTour_survivors(JNIEnv* env, jclass cls) {
  std::array<jweak, 4> watched{};
  const auto make = [&](size_t i) {
    jobject object = env->AllocObject(cls);
    watched[i] = env->NewWeakGlobalRef(object);
    return object;
  };
  env->PushLocalFrame(4);
  jobject global = env->NewGlobalRef(make(0));
  make(3);
  env->PopLocalFrame(make(1));
  env->DeleteLocalRef(make(2));
  collect(env);
  jint alive = 0;
  for (size_t i = 0; i < watched.size(); ++i) {
    if (env->IsSameObject(watched[i], nullptr) == JNI_FALSE) alive |= 1 << i;
    env->DeleteWeakGlobalRef(watched[i]);
  }
  env->DeleteGlobalRef(global);
  return alive;
}

void Java_NativeTour_fail(JNIEnv* env, jclass cls, jint how) {
  jbyte byte = 0;
  if (how == 1) env->FindClass("no/Such");
  if (how == 2) env->GetMethodID(cls, "greet", "()V");
  if (how == 3) env->GetByteArrayRegion(env->NewByteArray(1), 1, 1, &byte);
  if (how == 4) env->SetObjectArrayElement(env->NewObjectArray(1, cls, nullptr), 0, cls);
  if (how == 5) env->MonitorExit(cls);
  if (jthrowable thrown = env->ExceptionOccurred()) {
    env->ExceptionClear();
    collect(env);
    env->Throw(thrown);
  } else {
    env->ThrowNew(env->FindClass("java/lang/IllegalStateException"), "from native code");
  }
}

jobject Java_NativeTour_tail(JNIEnv* env, jclass /*cls*/, jobject buffer) {
  const jlong half = env->GetDirectBufferCapacity(buffer) / 2;
  return env->NewDirectByteBuffer(static_cast<char*>(env->GetDirectBufferAddress(buffer)) + half, half);
}

void Java_NativeTour_greetFromNativeThread(JNIEnv* /*env*/, jclass /*cls*/) {
  std::thread([] {
    std::string name = "visitor";
    JavaVMAttachArgs options{JNI_VERSION_1_8, name.data(), nullptr};
    JNIEnv* env = nullptr;
    java_vm->AttachCurrentThreadAsDaemon(reinterpret_cast<void**>(&env), &options);
    jclass cls = env->FindClass("NativeTour");
    env->CallStaticVoidMethod(cls, env->GetStaticMethodID(cls, "greet", "()V"));
    java_vm->DetachCurrentThread();
  }).join();
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)
